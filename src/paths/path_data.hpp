#pragma once

#include <string_view>
#include <vector>

#include "base/geometry.hpp"

namespace fxreel {

/// Lines, with any curves cut finely enough for a screen of any size. A closed one ends on its first point.
struct Contour {
  std::vector<Vec2> points;
  bool closed = false;
};

/// Reads SVG path data. Throws an input `Failure` whose message is the bare reason, with its place in the
/// text.
std::vector<Contour> parse_path_data(std::string_view text);

}  // namespace fxreel
