#pragma once

#include "draw/warp.hpp"

namespace fxreel {

/// Draws what reads `reach` pixels around itself so that it sees as far beyond the output, as a shadow must
/// whose layer slides out of view. Only a drawing that meets the output's edge pays for that.
LayerNodes with_overscan(const Drawing& drawing, double reach, const Projection& output);

}  // namespace fxreel
