#pragma once

#include "draw/passes.hpp"
#include "draw/picture.hpp"

namespace fxreel {

/// A figure as a coverage mask over the given pixels, with geometry only where it covers something.
Primitives masked_primitives(const Figure& figure, const PixelRect& area);

}  // namespace fxreel
