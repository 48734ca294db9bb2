#pragma once

#include "draw/passes.hpp"

namespace fxreel {

/// A plan for the same picture in which no texture has a side over `largest_side`, which is at least 128.
///
/// A larger target is kept as tiles. Each pass is cut along their borders, and before each piece, what it
/// reads is gathered from the tiles into one window. So no pass needs a margin, however wide a blur is.
Plan tiled(Plan plan, int largest_side);

}  // namespace fxreel
