#pragma once

#include <any>
#include <map>
#include <memory>
#include <mutex>

#include "world/follower.hpp"
#include "world/surface_table.hpp"

namespace fxreel {

/// All that changes in a world. A copy is a snapshot.
struct WorldState {
  StepNumber step = 0;
  StepNumber lap_start = 0;
  std::vector<std::any> layers;  // by `LayerId`; empty for those that are closed-form
  SurfaceTable surfaces;
  Follower follower;
};

/// Snapshots that worlds leave as they step, so that none need step that far again. Equal keys mean equal
/// simulations. Any number of threads may use it.
class SnapshotStore {
 public:
  /// Whether to keep one at this step: each second at first, and later eight for each doubling of the time.
  static bool is_due(StepNumber step, int steps_a_second);

  /// The last that is not after a step, or null.
  std::shared_ptr<const WorldState> latest(Hash key, StepNumber step) const;
  /// Does nothing once it holds about 32 MiB.
  void keep(Hash key, const WorldState& state, std::size_t bytes);

 private:
  mutable std::mutex mutex_;
  std::map<std::pair<Hash, StepNumber>, std::shared_ptr<const WorldState>> snapshots_;
  std::size_t bytes_ = 0;
};

/// Where the worlds of one scene keep their snapshots.
struct SharedSnapshots {
  std::shared_ptr<SnapshotStore> store;
  std::weak_ptr<const Scene> scene;  // a world of any other, such as an altered copy, keeps its own
  Hash key{};                        // the same for scenes that differ only in looks
};

}  // namespace fxreel
