#pragma once

#include "base/transform.hpp"
#include "param/animated.hpp"
#include "param/layer_ref.hpp"

namespace fxreel {

class World;

/// The key `along`, which puts a layer or a nozzle on a path.
struct Along {
  LayerRef<"path or beam"> path;
  Animated<double> progress = 0;
  bool turn = false;

  void describe(Table& table);
  /// Its place on the canvas, turned about z to the path's heading there. `time` is on its user's clock.
  Transform pose_at(const World& world, Seconds time, Seconds scene_time) const;
};

}  // namespace fxreel
