#pragma once

#include <optional>
#include <string_view>

#include "base/image.hpp"

namespace fxreel {

/// What a PNG file says of itself, short of its pixels.
struct PngFacts {
  PixelSize size;
  Transparency transparency = Transparency::opaque;  // whether it has an alpha channel, used or not
};

/// Nothing unless the file is whole: every chunk has its checksum, and the last is the end mark.
std::optional<PngFacts> png_facts(std::string_view bytes);

}  // namespace fxreel
