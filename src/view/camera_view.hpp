#pragma once

#include "draw/projection.hpp"
#include "world/world.hpp"

namespace fxreel {

/// Where a world's camera is at a scene time within its last step; at rest if the scene has none.
CameraView camera_view(const World& world, Seconds time);

/// Through that camera, onto an output of some size.
Projection projection_of(const World& world, Seconds time, PixelSize size);

/// The view that a layer and its children are drawn in, given their parent's. Only a camera brings parallax.
Projection with_parallax_of(const World& world, LayerId id, const Moment& of_parent,
                            const Projection& projection);

/// What is pinned stays on the screen, and so does a backdrop that has no position, each with its children.
ViewSpace view_space_of(const Scene& scene, LayerId id);

/// The size of the upright box around what a view shows of a frame, where `w` is 1.
Vec2 extent_in_view(Vec2 frame_size, const CameraView& view);

}  // namespace fxreel
