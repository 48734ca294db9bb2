#pragma once

#include "base/image.hpp"
#include "media/footage/aperture.hpp"
#include "media/image/tone_mapping.hpp"

struct AVFrame;

namespace fxreel {

/// A frame of video as 8-bit RGBA with straight alpha, by its own matrix, range and chroma siting.
/// Without a matrix, HD is taken as BT.709 and anything smaller as BT.601, as players do.
/// A tone mapper, if there is one, gets the colours before they are rounded.
Image footage_pixels(const AVFrame& frame, const ToneMapper* tone_mapper = nullptr);
/// The same for a part of the frame, into which no colour bleeds from outside.
Image footage_pixels(const AVFrame& frame, const ToneMapper* tone_mapper, const Aperture& aperture);

}  // namespace fxreel
