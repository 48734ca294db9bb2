#pragma once

#include "draw/picture.hpp"

namespace fxreel {

/// Draws shapes, images and strips on the CPU, by the middle of each pixel and with the normal blend, masks
/// and groups that erase, for a simulation that asks where a layer is. It leaves out particles, lights and
/// filters. Premultiplied.
Image rough_picture(const Group& nodes, PixelSize size);

}  // namespace fxreel
