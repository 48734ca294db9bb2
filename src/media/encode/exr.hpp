#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/float_image.hpp"
#include "media/encode/frame_file.hpp"

namespace fxreel {

/// The bytes of an OpenEXR file: linear light with sRGB's primaries, premultiplied, in half floats. Light
/// beyond white is kept, and so is added light that covers nothing.
std::string encode_exr(const FloatImage& image, Transparency transparency);

/// Nothing unless it is a whole OpenEXR file.
std::optional<FrameFacts> exr_facts(std::string_view bytes);
/// Throws an input `Failure` whose message is the bare reason.
FloatImage decode_exr(std::string_view bytes);

}  // namespace fxreel
