#pragma once

#include <optional>
#include <vector>

#include "draw/warp.hpp"
#include "world/layer.hpp"

namespace fxreel {

/// Where and when a shader is drawn.
struct ShaderSite {
  /// For a layer, or its material. The shader's clock starts as footage would.
  static ShaderSite of(const Moment& moment, const Projection& projection);

  const World& world;
  Seconds scene_time = 0;
  Projection projection;
  Rect box;  // that its picture covers
  Transform pose;
  Seconds key_time = 0;  // on the clock of its keyframes
  Seconds elapsed = 0;   // on its own, at a speed of 1
  Seconds began = 0;     // the scene time of its first tick
  std::optional<double> progress;
  Color tint = Color::white();
  std::vector<Drawing> subjects;

  // What it is part of, as `nodes_before_effect` takes that.
  std::optional<LayerId> owner;
  std::size_t effects = 0;
};

}  // namespace fxreel
