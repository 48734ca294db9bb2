#pragma once

#include <vector>

#include "base/geometry.hpp"

namespace fxreel {

/// Appends a cubic Bézier curve but for its last point, cut into lines that stray by under `tolerance` once
/// scaled.
inline void add_cubic(const std::array<Vec2, 4>& controls, double scale, double tolerance,
                      std::vector<Vec2>& points) {
  constexpr double most_pieces = 256;
  const auto& [a, b, c, d] = controls;
  const double bend = std::max(length(a - b * 2 + c), length(b - c * 2 + d)) * scale;
  const int pieces =
      static_cast<int>(std::clamp(std::ceil(std::sqrt(0.75 * bend / tolerance)), 1.0, most_pieces));
  for (int piece = 0; piece < pieces; ++piece) {
    const double t = static_cast<double>(piece) / pieces;
    const double s = 1 - t;
    points.push_back(a * (s * s * s) + b * (3 * s * s * t) + c * (3 * s * t * t) + d * (t * t * t));
  }
}

}  // namespace fxreel
