#pragma once

#include "param/animated.hpp"

namespace fxreel {

/// A quantity that is drawn for each particle, uniformly between two ends.
struct Range {
  constexpr Range(double only = 0) : min(only), max(only) {}
  constexpr Range(double low, double high) : min(low), max(high) {}

  /// For `amount` in 0..1.
  constexpr double at(double amount) const { return min + (max - min) * amount; }
  constexpr bool is_fixed() const { return min == max; }
  bool operator==(const Range&) const = default;

  double min;
  double max;
};

constexpr Range operator+(Range a, Range b) { return {a.min + b.min, a.max + b.max}; }
constexpr Range operator-(Range a, Range b) { return {a.min - b.min, a.max - b.max}; }
constexpr Range operator*(Range a, double factor) { return {a.min * factor, a.max * factor}; }
constexpr Range nudged(Range range, Vec3 by) { return range + Range(by.x); }
inline Range clamped(Range range, Bounds bounds) {
  return {clamped(range.min, bounds), clamped(range.max, bounds)};
}

template <>
struct Codec<Range> {
  static bool accepts(const Value& value) { return value.list() != nullptr || as_number(value); }
  static void read(const Value& value, Range& out, const Rules& rules, Reader& reader);
  static Value write(const Range& in, Seconds time);
  static Shape shape(const Rules& rules);
};

}  // namespace fxreel
