#include "sim/world.hpp"

#include "base/interrupt.hpp"
#include "draw/projection.hpp"
#include "sim/placement.hpp"

namespace fxreel {

World::World(std::shared_ptr<const Scene> scene, const Stage& stage)
    : scene_(std::move(scene)),
      stage_(stage),
      clock_(scene_->settings.time_scale, scene_->settings.step_rate) {
  restart();
  for (const LayerId id : scene_->layer_ids()) {
    const SceneLayer& entry = scene_->layer(id);
    const RandomKey by_name(static_cast<std::uint64_t>(Hasher().add(entry.name).finish()));
    random_keys_.push_back(by_name.child(scene_->settings.seed).child(entry.keys.seed));
    if (layer(id).phase() != Phase::closed_form) stepped_.push_back(id);
  }
  std::stable_sort(stepped_.begin(), stepped_.end(),
                   [this](LayerId a, LayerId b) { return layer(a).phase() < layer(b).phase(); });
}

void World::restart() {
  layers_.clear();
  for (const SceneLayer& entry : scene_->layers) layers_.push_back(entry.type.copy(*entry.behaviour));
  step_ = 0;
}

void World::advance_to(StepNumber step) {
  if (stepped_.empty()) step_ = step;
  if (step < step_) restart();
  while (step_ < step) {
    throw_if_interrupted();
    ++step_;
    for (const LayerId id : stepped_) {
      layers_[index_of(id)]->step({*this, id, step_, clock_.time_of(step_ - 1), clock_.time_of(step_)});
    }
  }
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
          .eye_distance = eye_distance(scene_->settings.canvas)};
}

Moment World::moment(LayerId id, const Moment& of_parent) const {
  Moment moment = moment_within(of_parent, scene_->layer(id).keys, layer(id), stage_);
  moment.random = random_keys_[index_of(id)];
  return moment;
}

Moment World::moment(LayerId id, Seconds time) const {
  const std::optional<LayerId> parent = scene_->layer(id).parent;
  return moment(id, parent ? moment(*parent, time) : canvas_moment(time));
}

}  // namespace fxreel
