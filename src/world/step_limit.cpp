#include "world/step_limit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/failure.hpp"
#include "base/limits.hpp"
#include "world/clock.hpp"
#include "world/follower.hpp"
#include "world/scene.hpp"

namespace fxreel {
namespace {

bool takes_every_step(const Scene& scene) {
  return Follower::lags_in(scene) || std::ranges::any_of(scene.layers, [](const SceneLayer& layer) {
           return layer.behaviour->traits().stage != StepStage::closed_form;
         });
}

StepNumber steps_until(const Scene& scene, OutputTime time) {
  StepNumber steps = own_steps_until(scene, time);
  for (const SceneShot& shot : scene.shots) {
    if (shot.start <= time.seconds)
      steps += steps_until(*shot.scene, {shot.from + std::min(time.seconds, shot.end) - shot.start});
  }
  return steps;
}

}  // namespace

StepNumber own_steps_until(const Scene& scene, OutputTime time) {
  const Clock clock(scene.settings.time_scale, scene.settings.step_rate);
  return takes_every_step(scene) ? clock.step_reaching(clock.scene_time(time)) : 0;
}

void check_step_count(StepNumber count) {
  if (count <= limits::steps) return;
  throw Failure(Fault::input, fmt::format("this takes {} steps of simulation, and the limit is {}; choose an "
                                          "earlier time, or lower step_rate or time_scale",
                                          count, limits::steps));
}

void check_steps_until(const Scene& scene, OutputTime time) { check_step_count(steps_until(scene, time)); }

}  // namespace fxreel
