#pragma once

#include <cstdint>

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

/// To limited-range BT.709 4:2:0, with each chroma sample at the centre of its four pixels.
/// An odd side is padded by repeating its last pixels. Every CPU gives the same bytes.
void convert_to_yuv420(const Image& image, Plane y, Plane u, Plane v);

}  // namespace fxreel
