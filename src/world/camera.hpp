#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "param/layer_ref.hpp"
#include "param/place.hpp"

namespace fxreel {

class LoopFit;

/// A seeded tremble of the camera.
struct CameraShake {
  Animated<Vec2> amplitude = Vec2{6, 6};
  Animated<double> roll = 0;
  double rate = 20;
  Seconds start = 0;
  std::optional<Seconds> duration;
  std::int64_t seed = 0;
  double beats_a_lap = 0;  // if it shakes all through a loop

  void describe(Table& table);
  void fit_to_loop(LoopFit& fit);
};

/// A scene's `camera`. No layer's simulation can see it.
struct Camera {
  std::optional<Animated<Place>> position;
  Animated<double> zoom = 1;
  Animated<double> roll = 0;
  std::optional<LayerRef<>> follow;
  Seconds lag = 0;
  Animated<Vec2> offset;
  Animated<Vec2> weight = Vec2{1, 1};
  std::vector<Place> bounds;  // none, or two opposite corners
  std::variant<std::vector<CameraShake>, CameraShake> shake;

  void describe(Table& table);
  void check(Findings& findings) const;
  void fit_to_loop(LoopFit& fit);
};

}  // namespace fxreel
