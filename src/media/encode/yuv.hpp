#pragma once

#include <cstdint>

#include "base/color.hpp"
#include "base/image.hpp"

namespace fxreel {

struct Plane {
  std::uint8_t* first_row = nullptr;
  std::ptrdiff_t stride = 0;  // bytes

  std::uint8_t* at(int x, int y) const { return first_row + y * stride + x; }
};

struct Yuv420Planes {
  Plane y, u, v;
};

/// 4:2:0 needs even sides.
constexpr PixelSize padded_to_even(PixelSize size) {
  return {size.width + size.width % 2, size.height + size.height % 2};
}

/// Limited-range BT.709 in 8-bit levels, scaled by 2^16.
struct FineYuv {
  explicit FineYuv(Pixel p) : FineYuv(p.r, p.g, p.b) {}
  explicit FineYuv(Color c) : FineYuv(255 * c.r, 255 * c.g, 255 * c.b) {}
  int y, u, v;

 private:
  template <class Level>
  FineYuv(Level r, Level g, Level b)
      : y((16 << 16) + static_cast<int>(11966 * r + 40254 * g + 4064 * b)),
        u((128 << 16) + static_cast<int>(-6596 * r - 22188 * g + 28784 * b)),
        v((128 << 16) + static_cast<int>(28784 * r - 26145 * g - 2639 * b)) {}
};

/// To limited-range BT.709 4:2:0, with each chroma sample at the centre of its four pixels.
/// An odd side is padded by repeating its last pixels. Every CPU gives the same bytes.
void convert_to_yuv420(const Image& image, Yuv420Planes planes);

/// The same for a part, with ordered dither in place of rounding. Its corner lies on multiples of 16 pixels.
void dither_to_yuv420(const Image& image, PixelRect part, Yuv420Planes planes);

}  // namespace fxreel
