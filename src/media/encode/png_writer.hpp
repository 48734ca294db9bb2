#pragma once

#include <string>

#include "base/float_image.hpp"

namespace fxreel {

/// The bytes of a PNG file: RGB when opaque, else RGBA with the image's alpha taken as straight.
/// The same pixels always give the same bytes. Any number of threads may call it.
std::string encode_png(const Image& image, Transparency transparency);
/// The same with 16 bits a channel.
std::string encode_png(const FloatImage& image, Transparency transparency);

}  // namespace fxreel
