#pragma once

#include "preview/entries.hpp"
#include "preview/gallery_options.hpp"

namespace fxreel {

/// Command lines for one cell, to be run where `preview` was.
class CellCommands {
 public:
  CellCommands(const GalleryEntry& entry, const GalleryCell& cell, const Variation& variation,
               const GalleryOptions& options)
      : entry_(entry), cell_(cell), variation_(variation), options_(options) {}

  /// Gives the still byte for byte or, for a device, at its full size.
  std::string render_still(const std::string& file) const;
  std::string save_as_preset(const std::filesystem::path& file) const;
  /// Of the still, with just enough digits to name its frame.
  Seconds time() const;

 private:
  std::vector<std::string> opening(const std::string& command) const;

  const GalleryEntry& entry_;
  const GalleryCell& cell_;
  const Variation& variation_;
  const GalleryOptions& options_;
};

}  // namespace fxreel
