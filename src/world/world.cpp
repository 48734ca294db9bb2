#include "world/world.hpp"

#include <utility>

#include "base/job_context.hpp"
#include "base/profiler.hpp"
#include "draw/projection.hpp"
#include "world/placement.hpp"
#include "world/step_limit.hpp"
#include "world/stepped_layer.hpp"

namespace fxreel {
namespace {

/// Layers step in rising order of this: by stage, and after those whose step they read.
std::pair<StepStage, int> turn_of(const Scene& scene, LayerId id) {
  const Layer& layer = *scene.layer(id).behaviour;
  const std::optional<LayerId> earlier = layer.traits().steps_after;
  return {layer.traits().stage, earlier ? turn_of(scene, *earlier).second + 1 : 0};
}

/// Early enough for each layer to be the same at step 0 as if it had always run. `stepped` is in stepping
/// order.
std::vector<StepNumber> first_steps_in_laps(const Scene& scene, const Clock& clock,
                                            const std::vector<LayerId>& stepped) {
  constexpr StepNumber margin = 2;
  std::vector<StepNumber> firsts(scene.layers.size());
  for (std::size_t i = stepped.size(); i-- > 0;) {
    const SceneLayer& entry = scene.layer(stepped[i]);
    if (!entry.loop_memory) continue;
    StepNumber& first = firsts[index_of(stepped[i])];  // so far, the first of those that read it
    first -= clock.step_reaching(*entry.loop_memory) + margin;
    if (const std::optional<LayerId> source = entry.behaviour->traits().steps_after)
      firsts[index_of(*source)] = std::min(firsts[index_of(*source)], first);
  }
  return firsts;
}

}  // namespace

World::World(std::shared_ptr<const Scene> scene, const Stage& stage, const SharedSnapshots& snapshots)
    : scene_(std::move(scene)),
      stage_(stage),
      clock_(scene_->settings.time_scale,
             scene_->loop ? scene_->loop->step_rate : scene_->settings.step_rate) {
  snapshots_ = snapshots.scene.lock() == scene_ ? snapshots.store : std::make_shared<SnapshotStore>();
  snapshot_key_ = Hasher()
                      .add(snapshots.key)
                      .add(stage.frame.min)
                      .add(stage.frame.max)
                      .add(stage.safe_area.min)
                      .add(stage.safe_area.max)
                      .finish();
  Seconds earliest = 0;
  for (const LayerId id : scene_->layer_ids()) {
    const SceneLayer& entry = scene_->layer(id);
    const RandomKey by_name(static_cast<std::uint64_t>(Hasher().add(entry.name).finish()));
    random_keys_.push_back(by_name.child(scene_->settings.seed).child(entry.keys.seed));
    if (entry.behaviour->traits().light != nullptr) lights_.push_back(id);
    if (entry.keys.hold_rate || make_pixel_art(entry.effects)) holders_.push_back(id);
    if (entry.behaviour->traits().stage == StepStage::closed_form) continue;
    stepped_.push_back(id);
    if (const std::optional<Seconds> lead = entry.behaviour->traits().lead_time; lead && !entry.loop_memory)
      earliest = std::min(earliest, lifetime_of(*scene_, id).begins - *lead);
  }
  std::stable_sort(stepped_.begin(), stepped_.end(),
                   [this](LayerId a, LayerId b) { return turn_of(*scene_, a) < turn_of(*scene_, b); });
  first_step_ = clock_.step_reaching(std::max(earliest, -longest_lead_time));
  first_in_laps_ = first_steps_in_laps(*scene_, clock_, stepped_);
  for (const StepNumber first : first_in_laps_) first_step_ = std::min(first_step_, first);
  restart();
  state_.surfaces = SurfaceTable(*this);
  seek({});
}

void World::restart() {
  state_.layers.resize(scene_->layers.size());
  for (const LayerId id : stepped_) state_.layers[index_of(id)] = stepper(id).first_state();
  jump_to(first_step_ - 1);
}

void World::jump_to(StepNumber step) {
  state_.step = step;
  if (const std::optional<Loop>& loop = scene_->loop)
    state_.lap_start = step - (step % loop->steps + loop->steps) % loop->steps;
}

void World::start_lap() {
  state_.lap_start = state_.step;
  for (const LayerId id : stepped_) {
    if (scene_->layer(id).loop_memory) stepper(id).start_lap_of(state_.layers[index_of(id)]);
  }
  state_.surfaces.update(*this);
  state_.follower.step(*this);
}

void World::advance_to(StepNumber step) {
  if (step == state_.step) return;
  if (stepped_.empty() && !Follower::lags_in(*scene_)) {
    jump_to(step - 1);  // nothing remembers the steps before
    take_step();
    return;
  }
  check_step_count(step - first_step_);
  const std::shared_ptr<const WorldState> snapshot = snapshots_->latest(snapshot_key_, step);
  if (snapshot && (step < state_.step || snapshot->step > state_.step)) {
    state_ = *snapshot;
    state_.surfaces.point_into(*scene_);
  } else if (step < state_.step) {
    restart();
  }
  while (state_.step < step) {
    take_step();
    if (SnapshotStore::is_due(state_.step, scene_->settings.step_rate)) keep_snapshot();
  }
}

void World::keep_snapshot() const {
  std::size_t bytes = state_.surfaces.heap_bytes() + state_.layers.size() * sizeof(std::any);
  for (const LayerId id : stepped_) bytes += stepper(id).bytes_of(state_of(id));
  snapshots_->keep(snapshot_key_, state_, bytes);
}

const SteppedLayerBase& World::stepper(LayerId id) const {
  return dynamic_cast<const SteppedLayerBase&>(layer(id));
}

void World::take_step() {
  throw_if_stopped();
  const ScopedTimer stepping(Work::simulate);
  if (scene_->loop && step() == scene_->loop->steps) start_lap();
  ++state_.step;
  const auto step_all = [this](StepStage stage) {
    for (const LayerId id : stepped_) {
      if (layer(id).traits().stage == stage) take_step(id);
    }
  };
  state_.surfaces.update(*this);
  step_all(StepStage::bodies);
  if (state_.surfaces.any_rides_on_a_body()) state_.surfaces.update(*this);
  step_all(StepStage::particles);
  state_.follower.step(*this);
}

void World::take_step(LayerId id) {
  const bool in_laps = scene_->layer(id).loop_memory.has_value();
  if (in_laps ? state_.step < first_in_laps_[index_of(id)]
              : state_.step <= 0 && !layer(id).traits().lead_time)
    return;
  const StepNumber number = in_laps ? step() : state_.step;
  const ScopedTimer of_layer(Work::simulate, scene_->layer(id).full_name);
  stepper(id).step_state({*this, id, number, clock_.time_of(number - 1), clock_.time_of(number)},
                         state_.layers[index_of(id)]);
}

Loop::Place World::place_of(OutputTime time) const {
  return scene_->loop ? scene_->loop->place_of(time) : Loop::Place{0, time};
}

void World::reach(std::int64_t lap, Seconds time) {
  const StepNumber lap_start = scene_->loop ? lap * scene_->loop->steps : 0;
  if (lap_start < state_.lap_start) restart();
  advance_to(lap_start + clock_.step_reaching(time));
  if (lap_start > state_.lap_start) start_lap();
}

Seconds World::seek(OutputTime time, Seconds delay) {
  if (const Loop::Place frame = place_of(time); !holders_.empty())
    hold_pictures(frame.lap, clock_.scene_time(frame.time), delay > 0);
  const Loop::Place place = place_of({time.seconds + delay});
  const Seconds scene_time = clock_.scene_time(place.time);
  reach(place.lap, scene_time);
  return scene_time;
}

void World::hold_pictures(std::int64_t lap, Seconds time, bool shutter_is_open) {
  std::map<Seconds, std::vector<LayerId>> due;  // in order of time, so that no step is taken twice
  const std::map<LayerId, HeldWorld> earlier = std::exchange(held_, {});
  for (const LayerId id : holders_) {
    const SceneLayer& entry = scene_->layer(id);
    const Lifetime lifetime = lifetime_of(*scene_, id);
    const bool is_over = time >= lifetime.ends && !entry.behaviour->traits().outlasts_end;
    if (is_over || (time < lifetime.appears && !entry.lingers)) continue;
    if (const std::optional<double> rate = entry.keys.hold_rate) {
      const Seconds changed = lifetime.clock_zero + held_time(time - lifetime.clock_zero, *rate);
      due[std::max({changed, 0.0, time < lifetime.appears ? 0 : lifetime.appears})].push_back(id);
    } else if (shutter_is_open) {
      due[time].push_back(id);
    }
  }
  std::map<LayerId, HeldWorld> held;
  for (const auto& [changed, ids] : due) {
    const auto kept = earlier.find(ids.front());
    const bool is_kept = kept != earlier.end() && kept->second.lap == lap && kept->second.time == changed;
    if (!is_kept) reach(lap, changed);
    const HeldWorld world =
        is_kept ? kept->second : HeldWorld{std::make_shared<const World>(*this), lap, changed};
    for (const LayerId id : ids) held[id] = world;
  }
  held_ = std::move(held);
}

const HeldWorld* World::held(LayerId id) const {
  const auto found = held_.find(id);
  return found != held_.end() ? &found->second : nullptr;
}

Moment World::canvas_moment(Seconds time) const {
  return {.time = time,
          .through_step = clock_.progress_in(step(), time),
          .frame = stage_.frame,
          .eye_distance = eye_distance(scene_->settings.canvas),
          .scene_time = time,
          .world = this};
}

Moment World::moment(LayerId id, const Moment& of_parent) const {
  Moment moment = of_parent;
  moment.layer = id;  // before its picture's area is asked for
  moment = moment_within(moment, scene_->layer(id).keys, layer(id), stage_);
  moment.visible = moment.visible && !scene_->layer(id).is_only_a_mask;
  moment.random = random_keys_[index_of(id)];
  if (const CommonKeys& keys = scene_->layer(id).keys; keys.along) carry_along(moment, of_parent, keys);
  if (const SceneLayer& entry = scene_->layer(id); entry.lingers && !moment.present) {
    moment.present = of_parent.present;
    moment.ended = true;
  }
  layer(id).steer(moment);
  return moment;
}

Moment World::moment(LayerId id, Seconds time) const {
  const std::optional<LayerId> parent = scene_->layer(id).parent;
  return moment(id, parent ? moment(*parent, time) : canvas_moment(time));
}

}  // namespace fxreel
