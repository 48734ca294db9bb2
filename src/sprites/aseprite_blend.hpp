#pragma once

#include "base/image.hpp"

namespace fxreel {

/// One straight colour over another, in the blend mode that Aseprite gives this number.
Pixel blended(Pixel behind, Pixel top, double opacity, std::uint32_t mode);

}  // namespace fxreel
