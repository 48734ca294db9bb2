#pragma once

#include "scene/seen_patches.hpp"

namespace fxreel {

/// A frame for the particles and for the scenery that does not dwarf them, with a margin. Its corners lie on
/// a coarse grid, so that a small edit seldom moves them, and its sides are even.
Rect frame_around(const SeenPatches& seen);

}  // namespace fxreel
