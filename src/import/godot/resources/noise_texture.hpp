#pragma once

#include "import/godot/resources/textures.hpp"

namespace fxreel::godot {

/// A `NoiseTexture` or `NoiseTexture2D`. It has the engine's scale, detail and contrast, but not its pattern.
Bitmap noise_bitmap(const Object& texture);

}  // namespace fxreel::godot
