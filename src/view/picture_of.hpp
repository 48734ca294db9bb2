#pragma once

#include "draw/warp.hpp"
#include "world/world.hpp"

namespace fxreel {

/// What the world shows at a scene time within its last step. `beneath` draws its shots, if it has any.
Picture picture_of(const World& world, Seconds time, PixelSize size, const Drawing& beneath = {},
                   int supersampling = 1);
/// The same without the background, through any projection of its canvas.
Group nodes_of(const World& world, Seconds time, const Projection& projection, const Drawing& beneath);

/// A layer in its place as another reads it, whether or not it is seen there. Any projection of the canvas
/// will do.
Group nodes_of_layer(const World& world, LayerId id, Seconds time, const Projection& projection);

/// A layer, or else the whole scene, with only its first so many effects, and before its mask and opacity.
Group nodes_before_effect(const World& world, std::optional<LayerId> owner, std::size_t effect, Seconds time,
                          const Projection& projection, const Drawing& beneath);

/// In whole pixels.
Rect frame_in_pixels(const Stage& stage, const Projection& projection);

}  // namespace fxreel
