#pragma once

#include "base/geometry.hpp"
#include "base/units.hpp"

namespace fxreel {

class World;
struct Scene;

/// The point that trails the layer that a camera follows. It moves in the world's fixed steps, so no frame
/// rate can change its path.
class Follower {
 public:
  /// Whether it must be given every step.
  static bool lags_in(const Scene& scene);

  /// After the layers have taken theirs. At time 0 it stands on the layer, or in a loop where endless laps
  /// would have brought it.
  void step(const World& world);
  /// For a scene whose camera follows a layer, at a time within the last step.
  Vec2 place_at(const World& world, Seconds time) const;

 private:
  void trail(const World& world, StepNumber step);
  void start(const World& world);
  Vec2 target_;  // at the end of the last step
  Vec2 trail_;   // from the target to this point
  Vec2 trail_before_;
};

}  // namespace fxreel
