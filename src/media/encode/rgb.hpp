#pragma once

#include "base/image.hpp"

namespace fxreel {

/// Writes three bytes for each pixel of a row, leaving out its alpha.
void pack_rgb(std::span<const Pixel> row, std::uint8_t* bytes);

}  // namespace fxreel
