#pragma once

#include "draw/picture.hpp"
#include "sim/world.hpp"

namespace fxreel {

/// What the world shows at a scene time within its last step.
Picture picture_of(const World& world, Seconds time, PixelSize size);

}  // namespace fxreel
