#pragma once

#include <vector>

#include "base/geometry.hpp"

namespace fxreel {

/// A glyph's shape in ems, y up from its origin on the baseline, filled by the non-zero rule.
struct GlyphOutline {
  /// A closed chain of cubic Bézier curves: the start, and then three points for each.
  using Contour = std::vector<Vec2>;

  std::vector<Contour> contours;
};

}  // namespace fxreel
