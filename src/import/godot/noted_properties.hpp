#pragma once

#include "import/godot/nodes/timeline.hpp"

namespace fxreel::godot {

/// Notes the saved properties of the nodes that shape the picture, and of the animations that play, so that a
/// golden's failure can name the one that changed. It reads no file.
void note_properties(const SceneNode& root, const Timeline& timeline, InputFiles& files);

}  // namespace fxreel::godot
