#include "sim/world.hpp"

#include "base/interrupt.hpp"
#include "base/time_sheet.hpp"
#include "draw/projection.hpp"
#include "sim/placement.hpp"

namespace fxreel {
namespace {

/// Layers step in rising order of this: by phase, and after those whose step they read.
std::pair<Phase, int> turn_of(const Scene& scene, LayerId id) {
  const Layer& layer = *scene.layer(id).behaviour;
  const std::optional<LayerId> earlier = layer.steps_after();
  return {layer.phase(), earlier ? turn_of(scene, *earlier).second + 1 : 0};
}

}  // namespace

World::World(std::shared_ptr<const Scene> scene, const Stage& stage)
    : scene_(std::move(scene)),
      stage_(stage),
      clock_(scene_->settings.time_scale, scene_->settings.step_rate) {
  Seconds earliest = 0;
  for (const LayerId id : scene_->layer_ids()) {
    const SceneLayer& entry = scene_->layer(id);
    const RandomKey by_name(static_cast<std::uint64_t>(Hasher().add(entry.name).finish()));
    random_keys_.push_back(by_name.child(scene_->settings.seed).child(entry.keys.seed));
    if (entry.behaviour->light() != nullptr) lights_.push_back(id);
    if (entry.behaviour->phase() == Phase::closed_form) continue;
    stepped_.push_back(id);
    if (const std::optional<Seconds> lead = entry.behaviour->lead_time())
      earliest = std::min(earliest, tenure_of(*scene_, id).begins - *lead);
  }
  std::stable_sort(stepped_.begin(), stepped_.end(),
                   [this](LayerId a, LayerId b) { return turn_of(*scene_, a) < turn_of(*scene_, b); });
  first_step_ = clock_.step_reaching(std::max(earliest, -longest_lead_time));
  restart();
  surfaces_ = SurfaceTable(*this);
  advance_to(0);
}

void World::restart() {
  layers_.clear();
  for (const SceneLayer& entry : scene_->layers) layers_.push_back(entry.type.copy(*entry.behaviour));
  step_ = first_step_ - 1;
}

void World::advance_to(StepNumber step) {
  if (step == step_) return;
  if (stepped_.empty() && !Follower::lags_in(*scene_)) {
    step_ = step - 1;  // nothing remembers the steps before
  } else if (step < step_) {
    restart();
  }
  while (step_ < step) take_step();
}

void World::take_step() {
  throw_if_interrupted();
  const Stopwatch stepping(Work::simulate);
  ++step_;
  const auto step_all = [this](Phase phase) {
    for (const LayerId id : stepped_) {
      if (layer(id).phase() != phase || (step_ <= 0 && !layer(id).lead_time())) continue;
      const Stopwatch of_layer(Work::simulate, scene_->layer(id).name);
      layers_[index_of(id)]->step({*this, id, step_, clock_.time_of(step_ - 1), clock_.time_of(step_)});
    }
  };
  surfaces_.update(*this);
  step_all(Phase::bodies);
  if (surfaces_.any_rides_on_a_body()) surfaces_.update(*this);
  step_all(Phase::particles);
  follower_.step(*this);
}

Seconds World::seek(OutputTime time) {
  const Seconds scene_time = clock_.scene_time(time);
  advance_to(clock_.step_reaching(scene_time));
  return scene_time;
}

Moment World::canvas_moment(Seconds time) const {
  return {.time = time,
          .through_step = clock_.progress_in(step_, time),
          .frame = stage_.frame,
          .eye_distance = eye_distance(scene_->settings.canvas),
          .scene_time = time,
          .world = this};
}

Moment World::moment(LayerId id, const Moment& of_parent) const {
  Moment moment = moment_within(of_parent, scene_->layer(id).keys, layer(id), stage_);
  moment.random = random_keys_[index_of(id)];
  moment.layer = id;
  layer(id).steer(moment);
  return moment;
}

Moment World::moment(LayerId id, Seconds time) const {
  const std::optional<LayerId> parent = scene_->layer(id).parent;
  return moment(id, parent ? moment(*parent, time) : canvas_moment(time));
}

}  // namespace fxreel
