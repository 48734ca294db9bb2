#pragma once

#include <vector>

#include "base/color.hpp"
#include "param/input_files.hpp"

namespace fxreel {

/// The colours of a GIMP, JASC, RIFF, Photoshop, Paint.NET or plain hex palette, or of an image. Clear ones
/// and repeats are left out.
struct PaletteFile {
  static constexpr std::string_view words = "a palette file";
  static PaletteFile load(InputFiles& files, const std::filesystem::path& path);

  std::vector<Color> colors;
};

}  // namespace fxreel
