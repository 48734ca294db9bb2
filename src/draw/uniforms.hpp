#pragma once

#include "draw/paint.hpp"

namespace fxreel {

constexpr Float4 packed(Vec2 first, Vec2 second = {}) { return float4(first.x, first.y, second.x, second.y); }
constexpr Float4 packed(const Rect& rect) { return packed(rect.min, rect.max); }
constexpr Float4 packed(Vec3 row, double last = 0) { return float4(row.x, row.y, row.z, last); }

constexpr Float4 packed(Color color) { return float4(color.r, color.g, color.b, color.a); }
constexpr Float4 packed(const PixelGrid& grid) {
  return float4(grid.origin.x, grid.origin.y, grid.cell, grid.pixel);
}
inline Float4 packed(LightThreshold threshold) {
  return float4(threshold.from, 1 / std::max(threshold.whole - threshold.from, 1e-4));
}

}  // namespace fxreel
