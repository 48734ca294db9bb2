#pragma once

#include <optional>

#include "base/units.hpp"

namespace fxreel {

struct Scene;

/// A forecast of the simulation that it takes to reach a time.
struct Workload {
  StepNumber steps = 0;  // of the one world that takes the most
  double moves =
      0;  // of one plain particle by a step, or their worth, in all worlds; a second is about 100 million
};

/// For a scene with the shots that are in view at `to`, from an earlier time or else from nothing. What a
/// world warms up with before time 0 does not count: loading warns of that.
Workload workload_to_reach(const Scene& scene, OutputTime to, std::optional<OutputTime> from = {});

}  // namespace fxreel
