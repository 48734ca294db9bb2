#pragma once

#include <map>
#include <memory>
#include <vector>

#include "base/limits.hpp"
#include "world/clock.hpp"
#include "world/footage_decoders.hpp"
#include "world/scene.hpp"
#include "world/snapshots.hpp"

namespace fxreel {

class SteppedLayerBase;

/// The longest that a world is stepped before time 0, for layers that start early or warm up.
constexpr Seconds longest_lead_time = limits::lead_time;

/// The world as it was when a layer's picture last changed.
struct HeldWorld {
  std::shared_ptr<const World> world;
  std::int64_t lap = 0;
  Seconds time = 0;
};

/// A scene in motion. Only `advance_to` changes it; all else samples a time within the last step.
class World {
 public:
  World(std::shared_ptr<const Scene> scene, const Stage& stage, const SharedSnapshots& snapshots = {});

  /// Goes on from the nearest snapshot before the step, if that is nearer than where it stands.
  void advance_to(StepNumber step);
  /// Advances so that a time can be sampled, and returns it as scene time. In a loop, that starts over in
  /// each lap while the world steps on. `delay` is how long the shutter of a frame at that time has been
  /// open.
  Seconds seek(OutputTime time, Seconds delay = 0);

  const Scene& scene() const { return *scene_; }
  const std::shared_ptr<const Scene>& shared_scene() const { return scene_; }
  const Stage& stage() const { return stage_; }
  const Clock& clock() const { return clock_; }
  /// In a loop, since the start of the lap.
  StepNumber step() const { return state_.step - state_.lap_start; }
  const Layer& layer(LayerId id) const { return *scene_->layer(id).behaviour; }
  const std::any& state_of(LayerId id) const { return state_.layers[index_of(id)]; }
  const SurfaceTable& surfaces() const { return state_.surfaces; }
  const std::vector<LayerId>& lights() const { return lights_; }
  const Follower& follower() const { return state_.follower; }
  /// A cache: no result depends on what it holds.
  FootageDecoders& footage() const { return footage_; }

  /// For a layer that holds its picture at the time last sought; else null.
  const HeldWorld* held(LayerId id) const;

  /// The moment that top-level layers stand in.
  Moment canvas_moment(Seconds time) const;
  Moment moment(LayerId id, const Moment& of_parent) const;
  Moment moment(LayerId id, Seconds time) const;

 private:
  /// A time within a lap.
  Loop::Place place_of(OutputTime time) const;
  void reach(std::int64_t lap, Seconds time);
  void hold_pictures(std::int64_t lap, Seconds time, bool shutter_is_open);
  void restart();
  void take_step();
  void take_step(LayerId id);
  /// Without stepping.
  void jump_to(StepNumber step);
  void start_lap();
  void keep_snapshot() const;
  const SteppedLayerBase& stepper(LayerId id) const;

  std::shared_ptr<const Scene> scene_;
  Stage stage_;
  Clock clock_;
  std::vector<RandomKey> random_keys_;
  std::vector<LayerId> stepped_;  // in the order that they step
  std::vector<LayerId> lights_;
  std::vector<LayerId> holders_;           // that may hold their pictures
  StepNumber first_step_ = 0;              // it may end before time 0
  std::vector<StepNumber> first_in_laps_;  // by `LayerId`: the first step of each that steps in laps
  std::shared_ptr<SnapshotStore> snapshots_;
  Hash snapshot_key_{};
  WorldState state_;
  std::map<LayerId, HeldWorld> held_;
  mutable FootageDecoders footage_;
};

}  // namespace fxreel
