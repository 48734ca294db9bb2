#pragma once

#include <filesystem>
#include <vector>

#include "base/caption.hpp"
#include "param/input_files.hpp"

namespace fxreel {

struct CaptionFile {
  static constexpr std::string_view words = "an SRT or WebVTT file";
  static CaptionFile load(InputFiles& files, const std::filesystem::path& path);

  std::string file;               // as messages show it
  std::vector<Caption> captions;  // as for a `CaptionTrack`
};

/// Without their markup. Those that overlap are joined into lines of one. Throws an input `Failure`.
std::vector<Caption> captions_in(std::string_view text);

}  // namespace fxreel
