#pragma once

#include "param/animated.hpp"

namespace fxreel {

/// A position whose x and y may each be in points or a percentage of some rectangle.
/// It is linear in its members, so keyframes may go from one kind to the other.
struct Place {
  Vec3 points;
  Vec2 fraction;
  Vec2 relative;  // 1 on an axis that is a percentage, else 0

  /// With percentages measured from the rectangle's bottom left.
  Vec3 in(const Rect& rect) const { return points + at_depth(relative * rect.min + fraction * rect.size()); }
  bool operator==(const Place&) const = default;
};

inline Place operator+(const Place& a, const Place& b) {
  return {a.points + b.points, a.fraction + b.fraction, a.relative + b.relative};
}
inline Place operator*(const Place& a, double k) { return {a.points * k, a.fraction * k, a.relative * k}; }
inline Place operator-(const Place& a, const Place& b) { return a + b * -1; }
inline Place nudged(const Place& place, Vec3 by) { return place + Place{.points = by}; }
inline Place clamped(const Place& place, Bounds bounds) {
  return {clamped(place.points, bounds), place.fraction, place.relative};
}

template <>
struct Codec<Place> {
  static bool accepts(const Value& value) { return value.list() != nullptr; }
  static void read(const Value& value, Place& out, const Rules& rules, Reader& reader);
  static Value write(const Place& in, Seconds time);
  static Shape shape(const Rules& rules);
};

}  // namespace fxreel
