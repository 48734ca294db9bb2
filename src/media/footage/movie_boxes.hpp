#pragma once

#include <filesystem>
#include <map>

#include "media/footage/aperture.hpp"

namespace fxreel {

/// What the layout of an MP4 or QuickTime file tells, and FFmpeg does not.
struct MovieBoxes {
  bool index_first = false;
  bool edit_lists = false;
  bool cut_short = false;             // a box reaches past the end of the file
  std::map<int, Aperture> apertures;  // the clean aperture of each track that has one, by its ID
};

MovieBoxes read_movie_boxes(const std::filesystem::path& path);

}  // namespace fxreel
