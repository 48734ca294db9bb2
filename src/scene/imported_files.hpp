#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "assets/assets.hpp"
#include "param/value.hpp"

namespace fxreel {

struct FileToWrite {
  std::filesystem::path path;
  std::string bytes;
};

/// The files that keep an imported scene under a name: its images and, last, the scene itself. An image that
/// lies in the scene's folder already stays where it is, and no image replaces another file.
std::vector<FileToWrite> files_for_imported(Value scene, const std::filesystem::path& destination,
                                            Assets& assets);

}  // namespace fxreel
