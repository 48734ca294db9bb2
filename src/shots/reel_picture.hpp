#pragma once

#include "draw/picture.hpp"
#include "shots/reel.hpp"

namespace fxreel {

/// What a reel shows at the time that it was last sought to: its shots, and its own layers over them.
Picture picture_of(const Reel& reel, PixelSize size, int supersampling = 1);

/// As for a world, with the reel's shots and through its camera.
Group nodes_before_effect(const Reel& reel, std::optional<LayerId> owner, std::size_t effect,
                          const Projection& projection);

}  // namespace fxreel
