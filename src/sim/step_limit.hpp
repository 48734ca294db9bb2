#pragma once

#include "base/units.hpp"

namespace fxreel {

struct Scene;

/// Refuses more steps of simulation than the limit.
void check_step_count(StepNumber count);

/// Refuses beforehand what playing a scene and its shots up to a time would refuse on the way.
void check_steps_until(const Scene& scene, OutputTime time);

}  // namespace fxreel
