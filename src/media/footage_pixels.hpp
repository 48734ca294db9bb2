#pragma once

#include "base/image.hpp"

struct AVFrame;

namespace fxreel {

/// A frame of video as 8-bit RGBA with straight alpha, by its own matrix, range and chroma siting.
/// Without a matrix, HD is taken as BT.709 and anything smaller as BT.601, as players do.
Image footage_pixels(const AVFrame& frame);

}  // namespace fxreel
