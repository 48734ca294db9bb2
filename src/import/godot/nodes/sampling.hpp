#pragma once

#include "import/godot/nodes/timeline.hpp"

// An animated node becomes keyframes in three steps: choose times, make its layer at each, and merge those.

namespace fxreel::godot {

/// The times at which to look at something that tracks change. Each key has one just before it too, which
/// finds jumps.
struct SampleTimes {
  /// Tracks that do not all loop together are followed for `duration`.
  static SampleTimes of(const Tracks& tracks, Seconds duration, int pieces);

  std::vector<Seconds> times{0};
  bool loops = false;  // from the last time back to the first
};

/// For a path such as "stroke.width": whether it takes no keyframes.
using FixedKeys = std::function<bool(std::string_view)>;

/// One value from one for each time, with few keyframes wherever numbers differ. All else keeps its first
/// value. Samples that are null count as their neighbours.
Value merged(const std::vector<Value>& samples, const SampleTimes& times, const FixedKeys& is_fixed);

/// An `opacity` that is 1 or 0 from each time to the next.
Value switched(const std::vector<bool>& is_on, const SampleTimes& times);

}  // namespace fxreel::godot
