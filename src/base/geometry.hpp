#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace fxreel {

struct Vec2 {
  double x = 0;
  double y = 0;
  bool operator==(const Vec2&) const = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
constexpr Vec2 operator*(Vec2 a, double factor) { return {a.x * factor, a.y * factor}; }
constexpr Vec2 operator*(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline double length(Vec2 a) { return std::sqrt(dot(a, a)); }
/// A quarter turn counter-clockwise.
constexpr Vec2 left_of(Vec2 direction) { return {-direction.y, direction.x}; }
constexpr Vec2 reciprocal(Vec2 a) { return {1 / a.x, 1 / a.y}; }

struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;
  constexpr Vec2 xy() const { return {x, y}; }
  bool operator==(const Vec3&) const = default;
};

constexpr Vec3 at_depth(Vec2 a, double z = 0) { return {a.x, a.y, z}; }
constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator*(Vec3 a, double factor) { return {a.x * factor, a.y * factor, a.z * factor}; }
constexpr double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(Vec3 a) { return std::sqrt(dot(a, a)); }

/// From `a` at 0 to `b` at 1. Exact where the two are equal.
template <class T>
constexpr T mix(const T& a, const T& b, double amount) {
  return a + (b - a) * amount;
}

/// From 0 to 1 as `share` goes, and level at both ends.
constexpr double smoothstep(double share) { return share * share * (3 - 2 * share); }

struct Rect {
  Vec2 min;
  Vec2 max;

  static constexpr Rect centered(Vec2 size) { return {size * -0.5, size * 0.5}; }
  /// Holds no point; the start for `include`.
  static constexpr Rect nothing() {
    constexpr double far = std::numeric_limits<double>::max();
    return {{far, far}, {-far, -far}};
  }

  constexpr Vec2 size() const { return max - min; }
  constexpr Vec2 center() const { return (min + max) * 0.5; }
  constexpr bool empty() const { return !(min.x < max.x && min.y < max.y); }
  /// The point at a fraction of each side: (0, 0) is `min` and (1, 1) is `max`.
  constexpr Vec2 at(Vec2 fraction) const { return min + size() * fraction; }
  constexpr Rect moved(Vec2 offset) const { return {min + offset, max + offset}; }
  constexpr Rect grown(Vec2 margin) const { return {min - margin, max + margin}; }
  /// Counter-clockwise from `min`.
  constexpr std::array<Vec2, 4> corners() const { return {min, {max.x, min.y}, max, {min.x, max.y}}; }
  constexpr void include(Vec2 point) { include(Rect{point, point}); }
  constexpr void include(const Rect& other) {
    min = {std::min(min.x, other.min.x), std::min(min.y, other.min.y)};
    max = {std::max(max.x, other.max.x), std::max(max.y, other.max.y)};
  }
  bool operator==(const Rect&) const = default;
};

constexpr Rect intersection(const Rect& a, const Rect& b) {
  return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
          {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
}

}  // namespace fxreel
