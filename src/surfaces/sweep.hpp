#pragma once

#include <optional>

#include "surfaces/segment.hpp"
#include "surfaces/surface.hpp"

// A circle against one segment, in the segment's own coordinates: it runs from (0, 0) to (length, 0).

namespace fxreel {

/// Things keep this far from a surface, in points, so that rounding never takes one across.
constexpr double skin = 1.0 / 2048;
/// Movements under this, in points, are taken for rounding.
constexpr double rounding = 1e-9;

struct Touch {
  double amount = 0;  // of the way
  Vec2 normal;        // a unit vector towards the circle
};

/// 1 if a point at this height meets the left side, -1 if the right, and 0 if it is behind a one-sided line.
inline double side_met(double height, Sides sides) {
  if (sides == Sides::both) return height >= 0 ? 1 : -1;
  const double side = sides == Sides::left ? 1 : -1;
  return height * side >= -rounding ? side : 0;
}

/// Against the point (0, 0).
inline std::optional<Touch> sweep_at_corner(Vec2 from, Vec2 way, double radius) {
  const double approach = -dot(from, way);
  if (approach <= 0) return std::nullopt;
  const double way_squared = dot(way, way);
  const double aside = cross(from, way);
  const double room = way_squared * radius * radius - aside * aside;
  if (room <= 0) return std::nullopt;
  const double nearest = length(from + way * std::min(approach / way_squared, 1.0));
  if (nearest >= std::min(length(from), radius) - rounding) return std::nullopt;
  const double amount = std::clamp((approach - std::sqrt(room)) / way_squared, 0.0, 1.0);
  const Vec2 offset = from + way * amount;
  return Touch{amount, offset * (1 / length(offset))};
}

/// Where a circle that moves in a straight line first touches. One that overlaps touches at once if it
/// would come nearer, and is free to leave.
inline std::optional<Touch> sweep(Vec2 from, Vec2 to, double radius, double length, Sides sides) {
  const double side = side_met(from.y, sides);
  const double high = from.y * side;
  const double low = to.y * side;
  if (side == 0 || std::min(high, low) >= radius - rounding) return std::nullopt;
  const bool over_it = from.x >= 0 && from.x <= length;
  if (over_it && high < rounding && sides == Sides::both)
    return std::nullopt;  // born on it: either side will do

  if (low < std::min(high, radius) - rounding) {
    const double amount = std::max(0.0, (high - radius) / (high - low));
    const double along = mix(from.x, to.x, amount);
    if (along >= 0 && along <= length) return Touch{amount, {0, side}};
  }
  const std::optional<Touch> first = sweep_at_corner(from, to - from, radius);
  const std::optional<Touch> second = sweep_at_corner(from - Vec2{length, 0}, to - from, radius);
  return !second || (first && first->amount <= second->amount) ? first : second;
}

/// From the nearest point of the segment.
inline Vec2 offset_from_segment(Vec2 point, double length) {
  return {point.x - std::clamp(point.x, 0.0, length), point.y};
}

}  // namespace fxreel
