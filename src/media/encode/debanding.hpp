#pragma once

#include "base/image.hpp"

struct AVFrame;

namespace fxreel {

/// Which gentle gradients of a picture are worth their bits.
enum class Debanding { none, dark, all };

/// A level of 8-bit luma is more than one of RGB and a level of chroma about two, so a gentle gradient rounds
/// to bands; and at its usual quantiser an encoder smooths away any dither. This dithers those blocks of a
/// 4:2:0 frame anew from `image`, and marks them for a finer quantiser. Flat colour is left flat.
void deband(AVFrame& frame, const Image& image, Debanding which);

}  // namespace fxreel
