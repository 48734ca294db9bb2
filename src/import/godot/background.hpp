#pragma once

#include "import/godot/nodes/placement.hpp"

namespace fxreel::godot {

/// The project's clear colour, unless the particles would be lost against that.
Color background_for(const SceneNode& root, const Stage& stage);

}  // namespace fxreel::godot
