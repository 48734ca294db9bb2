#pragma once

#include "draw/filter.hpp"
#include "param/input_files.hpp"

namespace fxreel {

/// A `.cube` file, as Adobe and Resolve write it: curves, a cube, or curves that lead into a cube.
struct CubeFile {
  static constexpr std::string_view words = "a .cube file";
  static CubeFile load(InputFiles& files, const std::filesystem::path& path);

  filter_step::Lut lut;
  /// The entries in the file's order, red changing fastest. Each is two pixels: its high bytes and its low
  /// ones.
  std::shared_ptr<const Texture> table;
};

}  // namespace fxreel
