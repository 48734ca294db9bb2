#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

namespace fxreel {

/// How many pictures are taken while the shutter is open, each in the middle of an equal part of that time.
constexpr std::size_t shutter_moments = 9;

template <class T>
using AtEachMoment = std::array<T, shutter_moments>;

/// Some of the time for which the shutter is open, counted in its moments.
struct ShutterSpan {
  /// Of the whole time.
  double share() const { return (to - from) / shutter_moments; }
  /// The moment that stands for it.
  std::size_t middle() const { return static_cast<std::size_t>((from + to) / 2); }

  std::vector<ShutterSpan> in_parts(int count) const {
    std::vector<ShutterSpan> parts(static_cast<std::size_t>(count));
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const double start = from + (to - from) * static_cast<double>(i) / count;
      parts[i] = {start, start + (to - from) / count};
    }
    return parts;
  }

  /// One part for each moment that it touches.
  std::vector<ShutterSpan> by_moments() const {
    std::vector<ShutterSpan> parts;
    for (auto moment = static_cast<int>(from + 1e-6); moment < to - 1e-6; ++moment)
      parts.push_back({std::max<double>(from, moment), std::min<double>(to, moment + 1)});
    return parts;
  }

  double from = 0;
  double to = shutter_moments;
};

}  // namespace fxreel
