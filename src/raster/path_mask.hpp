#pragma once

#include "draw/passes.hpp"
#include "draw/picture.hpp"

namespace fxreel {

/// A path as a coverage mask over the given pixels, with geometry only where it covers something.
Primitives masked_primitives(const VectorPath& path, const PixelRect& area);

/// From the paint of such primitives in `area`, one that holds only a part of it.
Paint cropped_mask_paint(const Paint& paint, const PixelRect& area, const PixelRect& part);

}  // namespace fxreel
