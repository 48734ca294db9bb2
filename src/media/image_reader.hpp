#pragma once

#include <string_view>

#include "base/image.hpp"

namespace fxreel {

/// Decodes a PNG, JPEG, WebP or TIFF, told apart by its first bytes, to upright RGBA with straight
/// alpha. Throws an input `Failure` whose message is the bare reason.
Image decode_image(std::string_view bytes);

}  // namespace fxreel
