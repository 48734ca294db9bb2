#pragma once

#include <cstddef>
#include <limits>
#include <string_view>

#include "base/limits.hpp"

namespace fxreel {

enum class Unit {
  none,
  points,
  seconds,
  degrees,
  per_second,
  points_per_second,
  points_per_second_squared,
  degrees_per_second,
};
constexpr std::string_view names_of(Unit) { return " pt s degrees 1/s pt/s pt/s² degrees/s"; }

/// Both ends are allowed. They apply to every number inside a parameter, keyframes included.
struct Bounds {
  double min = -limits::coordinate;
  double max = limits::coordinate;
  bool operator==(const Bounds&) const = default;
};

/// What a lone number means in place of a vector.
enum class Shorthand {
  none,
  every_axis,  // and a z that is left out is 1, as for a scale
  about_z,
  in_plane,  // x and y
  along_x,
};

struct ItemCount {
  std::size_t min = 0;
  std::size_t max = std::numeric_limits<std::size_t>::max();
};

/// What a parameter's value must keep to, beyond its type.
struct Rules {
  Unit unit = Unit::none;
  Bounds bounds;
  ItemCount items;  // of the outermost list
  Shorthand shorthand = Shorthand::none;
  bool is_moment = false;  // a time that a marker may name, rather than a length of time

  Rules for_items() const { return {unit, bounds, {}, shorthand, is_moment}; }
  static Rules within(double min, double max) { return {Unit::none, {min, max}, {}, Shorthand::none}; }
};

}  // namespace fxreel
