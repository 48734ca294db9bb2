#pragma once

#include "import/godot/nodes/drawings.hpp"
#include "import/godot/particles/emitters.hpp"

namespace fxreel::godot {

/// What the canvas's `CanvasModulate` does to a node.
struct Ambience {
  /// With lights, `darkness_layer` takes away the brightness, and only the hue is left for each node.
  Color tint_at(Seconds time, const Timeline& timeline) const;
  Value darkness_layer(const Stage& stage) const;

  const SceneNode* source = nullptr;  // null if there is none
  bool has_lights = false;
};

/// The layers that show a node itself over the whole timeline, in its own space and without names. There are
/// several if it changes in a way that takes no keyframes, as a sprite's frame does: each shows in turn.
std::vector<Value> layers_of_drawing(const SceneNode& node, const Ambience& ambience, const Stage& stage);

/// The same for an emitter. `setting` lacks only what changes with time.
Value layer_of_emitter(const SceneNode& node, EmitterSetting setting, const Ambience& ambience,
                       const Stage& stage);

}  // namespace fxreel::godot
