#pragma once

#include "draw/picture.hpp"
#include "shots/reel.hpp"

namespace fxreel {

/// What a reel shows at the time that it was last sought to: its shots, and its own layers over them.
Picture picture_of(const Reel& reel, PixelSize size, int supersampling = 1);

}  // namespace fxreel
