#pragma once

#include <map>

#include "draw/passes.hpp"

namespace fxreel {

using WrittenTargets = std::map<RenderTargetId, RenderTarget>;

/// A plan for the same picture in which no texture has a side over `largest_side`, which is at least 128.
///
/// A larger target is kept as tiles. Each pass is cut along their borders, and before each piece, what it
/// reads is gathered from the tiles into one window. So no pass needs a margin, however wide a blur is.
/// `written` has what earlier plans have drawn to, and gains what this one does.
Plan tiled(Plan plan, int largest_side, WrittenTargets& written);

}  // namespace fxreel
