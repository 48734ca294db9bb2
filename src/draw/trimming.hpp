#pragma once

#include "draw/primitives.hpp"
#include "draw/sheet_view.hpp"

namespace fxreel {

/// Cuts triangles to a sheet's outline on screen. Unless that lies on pixel borders, it leaves a pixel to
/// spare and sets the vertices up for `SMOOTH_EDGES`.
void trim_to(const SheetView& view, Triangles& triangles);

}  // namespace fxreel
