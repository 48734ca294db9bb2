#pragma once

#include "base/image.hpp"

struct AVFrame;

namespace fxreel {

/// A decoded frame of any pixel format as 8-bit RGBA with straight alpha.
Image pixels_of(const AVFrame& frame);

/// Turns an image upright. The code is EXIF's and TIFF's, 1 to 8; any other leaves it as it is.
Image upright(Image image, int orientation);

}  // namespace fxreel
