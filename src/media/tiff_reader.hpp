#pragma once

#include <string_view>

#include "base/image.hpp"

namespace fxreel {

/// As `decode_image`. It uses libtiff, since FFmpeg's decoder knows neither tiles nor premultiplied alpha.
Image decode_tiff(std::string_view bytes);

}  // namespace fxreel
