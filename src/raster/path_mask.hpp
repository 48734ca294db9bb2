#pragma once

#include "draw/passes.hpp"
#include "draw/picture.hpp"

namespace fxreel {

/// How much of each of some pixels a path covers.
Mask rasterised(const VectorPath& path, const PixelRect& area);

/// A path as a coverage mask over the given pixels, with geometry only where it covers something.
Primitives masked_primitives(const VectorPath& path, const PixelRect& area);

/// From the paint of such primitives in `area`, one that holds only a part of it.
Paint cropped_mask_paint(const Paint& paint, const PixelRect& area, const PixelRect& part);

}  // namespace fxreel
