#pragma once

#include "sprites/aseprite_file.hpp"

namespace fxreel {

/// One frame's visible layers as one premultiplied image. Throws an input `Failure` whose message is the bare
/// reason.
Image picture_of(const AsepriteFile& file, std::size_t frame);

}  // namespace fxreel
