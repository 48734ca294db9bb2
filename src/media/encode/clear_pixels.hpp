#pragma once

#include "base/image.hpp"

// A lossy codec mixes a pixel's colour with its neighbours', clear ones included. These keep that from
// darkening the edges of a picture with straight alpha.

namespace fxreel {

/// Half the size, rounded up. Each pixel counts by its alpha, and four clear ones count alike.
Image halved_by_alpha(const Image& image);

/// Gives each clear pixel the colour of the visible ones nearest to it. No alpha changes.
void color_clear_pixels(Image& image);

}  // namespace fxreel
