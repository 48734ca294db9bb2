#pragma once

#include <filesystem>

namespace fxreel {

/// What the layout of an MP4 or QuickTime file tells, and FFmpeg does not.
struct MovieBoxes {
  bool index_first = false;
  bool edit_lists = false;
  bool cut_short = false;  // a box reaches past the end of the file
};

MovieBoxes read_movie_boxes(const std::filesystem::path& path);

}  // namespace fxreel
