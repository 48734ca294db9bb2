#pragma once

#include "draw/primitives.hpp"

namespace fxreel {

/// Smooths the outlines where a mesh folds over, with a fringe a pixel wide that fades outwards.
/// It faces away, as the top of a curled page does. `front` has the sign of `turn_of` for the other side.
void feather_folds(Triangles& triangles, double front);

}  // namespace fxreel
