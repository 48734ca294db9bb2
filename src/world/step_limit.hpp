#pragma once

#include "base/units.hpp"

namespace fxreel {

struct Scene;

/// From time 0, without its shots. None if nothing in it remembers the steps before.
StepNumber own_steps_until(const Scene& scene, OutputTime time);

/// Refuses more steps of simulation than the limit.
void check_step_count(StepNumber count);

/// Refuses beforehand what playing a scene and its shots up to a time would refuse on the way.
void check_steps_until(const Scene& scene, OutputTime time);

}  // namespace fxreel
