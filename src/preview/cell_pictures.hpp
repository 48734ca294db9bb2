#pragma once

#include <filesystem>
#include <set>

#include "preview/entries.hpp"
#include "preview/gallery_options.hpp"

namespace fxreel {

/// A scene as one cell shows it, at the size of its stills.
struct CellScene {
  LoadedScene loaded;
  Hash key{};  // of the program, the options and every file that it reads
};

/// Adds the files that it asks for to `read`, even if it then throws `InvalidInput`.
CellScene load_cell(const GalleryEntry& entry, const Variation& variation, const GalleryOptions& options,
                    std::set<std::filesystem::path>& read);

/// Draws the pictures of one cell.
class CellPictures {
 public:
  CellPictures(const LoadedScene& loaded, const Highlight& highlight, const GalleryOptions& options,
               Renderer& renderer);

  void write_still(const std::filesystem::path& path) const;
  void write_cutout(const std::filesystem::path& path) const;
  void write_loop(const std::filesystem::path& path) const;

 private:
  void write_frame(Color background, const std::filesystem::path& path) const;

  LoadedScene loaded_;
  const Highlight& highlight_;
  const GalleryOptions& options_;
  Renderer& renderer_;
};

/// Writes one frame as a PNG file, whatever the name holds.
void write_png_of(const LoadedScene& loaded, FrameNumber frame, Quality quality, Renderer& renderer,
                  const std::filesystem::path& path);

}  // namespace fxreel
