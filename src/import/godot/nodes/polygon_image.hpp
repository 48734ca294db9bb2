#pragma once

#include "import/godot/nodes/drawings.hpp"

namespace fxreel::godot {

/// A `Polygon2D` with a texture or a colour at each corner, painted into an image of its bounds.
Quad quad_of_polygon(const std::vector<Vec2>& corners, bool has_colors, const Drawing& drawing);

}  // namespace fxreel::godot
