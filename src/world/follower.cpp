#include "world/follower.hpp"

#include "base/job_context.hpp"
#include "base/maths.hpp"
#include "world/camera.hpp"
#include "world/step_limit.hpp"
#include "world/world.hpp"

namespace fxreel {
namespace {

Vec2 followed_place(const World& world, Seconds time) {
  return world.moment(world.scene().camera->follow->id, time).pose.origin.xy();
}

}  // namespace

bool Follower::lags_in(const Scene& scene) {
  return scene.camera && scene.camera->follow && scene.camera->lag > 0;
}

void Follower::step(const World& world) {
  if (world.step() < 0 || !lags_in(world.scene())) return;
  if (world.step() == 0) return start(world);
  trail(world, world.step());
}

void Follower::trail(const World& world, StepNumber step) {
  const Vec2 target = followed_place(world, world.clock().time_of(step));
  // The exact solution of p' = (target - p) / lag for a target that runs straight through the step.
  const double steps = world.scene().camera->lag / world.clock().step_length();
  const Vec2 settled = (target_ - target) * steps;
  trail_before_ = trail_;
  trail_ = mix(settled, trail_, maths::exp(-1 / std::max(steps, 0.01)));
  target_ = target;
}

void Follower::start(const World& world) {
  *this = Follower();
  const Vec2 first_target = target_ = followed_place(world, 0);
  const Scene& scene = world.scene();
  if (!scene.loop || rides_on_a_body(scene, scene.camera->follow->id)) return;
  check_step_count(scene.loop->steps);
  // What one lap adds, and that of all the laps before it, each weaker by the same factor.
  for (StepNumber step = 1; step <= scene.loop->steps; ++step) {
    throw_if_stopped();
    trail(world, step);
  }
  trail_ = trail_ * (1 / (1 - maths::exp(-std::min(scene.loop->period() / scene.camera->lag, 100.0))));
  trail_before_ = trail_;
  target_ = first_target;
}

Vec2 Follower::place_at(const World& world, Seconds time) const {
  return followed_place(world, time) +
         mix(trail_before_, trail_, world.clock().progress_in(world.step(), time));
}

}  // namespace fxreel
