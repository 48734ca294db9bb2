#pragma once

#include "draw/primitives.hpp"
#include "draw/rect_view.hpp"

namespace fxreel {

/// Cuts triangles to a rectangle's outline on screen. Unless that lies on pixel borders, it leaves a pixel to
/// spare and sets the vertices up for `SMOOTH_EDGES`.
void trim_to(const RectView& view, Triangles& triangles);

}  // namespace fxreel
