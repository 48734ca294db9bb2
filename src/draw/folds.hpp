#pragma once

#include "draw/primitives.hpp"

namespace fxreel {

/// Smooths the outlines where a mesh folds over, with a fringe a pixel wide that fades outwards.
void feather_folds(Triangles& triangles);

}  // namespace fxreel
