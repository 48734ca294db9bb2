#pragma once

#include <cstdint>

#include "base/geometry.hpp"

namespace fxreel {

/// A different number for each corner of a lattice, to key its randomness.
constexpr std::int64_t corner_id(std::int64_t column, std::int64_t row) { return column * 0x1000003 + row; }

/// Blends `value_at(column, row)` of the four whole-numbered corners around a place. `shape` bends the share
/// that the next corner has along each axis.
template <class Shaper, class Lookup>
Vec3 between_corners(Vec2 place, const Shaper& shape, const Lookup& value_at) {
  constexpr double farthest = 1e10;  // keeps the ids within 64 bits
  place = {std::clamp(place.x, -farthest, farthest), std::clamp(place.y, -farthest, farthest)};
  const Vec2 corner{std::floor(place.x), std::floor(place.y)};
  const auto column = static_cast<std::int64_t>(corner.x);
  const auto row = static_cast<std::int64_t>(corner.y);
  const double across = shape(place.x - corner.x);
  return mix(mix(value_at(column, row), value_at(column + 1, row), across),
             mix(value_at(column, row + 1), value_at(column + 1, row + 1), across),
             shape(place.y - corner.y));
}

constexpr double straight(double share) { return share; }

/// For each axis: 0 on the edges across it and 1 from `margin` inside. A displacement times this slides along
/// the edges and never pulls them in.
constexpr Vec2 freedom_at(Vec2 rest, Vec2 size, double margin) {
  const auto along = [margin](double at, double side) {
    return smoothstep(std::clamp(std::min(at, side - at) / margin, 0.0, 1.0));
  };
  return {along(rest.x, size.x), along(rest.y, size.y)};
}

}  // namespace fxreel
