#pragma once

#include <cstdint>

#include "base/dither.hpp"
#include "base/image.hpp"

namespace fxreel {

struct Plane {
  std::uint8_t* first_row = nullptr;
  std::ptrdiff_t stride = 0;  // bytes
};

/// 4:2:0 needs even sides.
constexpr PixelSize padded_to_even(PixelSize size) {
  return {size.width + size.width % 2, size.height + size.height % 2};
}

/// A level of chroma is about two of blue or red, and the mean of four pixels has lost their dither, so plain
/// rounding shows as faint bands.
enum class Chroma { rounded, dithered };

/// What is added to a chroma sample before it is rounded down, in 2^-16 levels.
constexpr int chroma_rounding(Chroma chroma, int x, int y) {
  constexpr int half = 1 << 15;
  return chroma == Chroma::rounded ? half : (2 * dither_rank(x, y) + 1) * half / dither_levels;
}

/// To limited-range BT.709 4:2:0, with each chroma sample at the centre of its four pixels.
/// An odd side is padded by repeating its last pixels. Every CPU gives the same bytes.
void convert_to_yuv420(const Image& image, Chroma chroma, Plane y, Plane u, Plane v);

}  // namespace fxreel
