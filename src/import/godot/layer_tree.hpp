#pragma once

#include "import/godot/nodes/placement.hpp"
#include "import/godot/starting.hpp"

namespace fxreel::godot {

/// The one layer that holds a whole scene: a group, or the hose of an emitter that stands alone at the
/// origin.
Value top_layer_of(const SceneNode& root, const Emissions& emissions, const Stage& stage);

}  // namespace fxreel::godot
