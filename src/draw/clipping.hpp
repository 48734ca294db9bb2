#pragma once

#include <vector>

#include "base/geometry.hpp"

namespace fxreel {

enum class Closure { open, closed };

/// Keeps the part of an outline where `height`, which must be linear, is not negative (Sutherland-Hodgman).
template <class Point, class Height>
std::vector<Point> clipped(const std::vector<Point>& outline, Closure closure, const Height& height) {
  std::vector<Point> kept;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Point& from = outline[i];
    const Point& to = outline[(i + 1) % outline.size()];
    const double from_height = height(from);
    const double to_height = height(to);
    if (from_height >= 0) kept.push_back(from);
    const bool joined = closure == Closure::closed || i + 1 < outline.size();
    if (joined && (from_height >= 0) != (to_height >= 0))
      kept.push_back(mix(from, to, from_height / (from_height - to_height)));
  }
  return kept;
}

}  // namespace fxreel
