#pragma once

#include <span>
#include <vector>

#include "base/color.hpp"
#include "base/image.hpp"

namespace fxreel {

/// How finely a picture's channels are kept: as an `Image`, or as a `FloatImage`.
enum class Depth { bytes, floats };

/// A picture as it was blended: display colours with premultiplied alpha, where white is 1 and light may go
/// beyond it. Rows from the top, with no gaps.
class FloatImage {
 public:
  FloatImage() = default;
  explicit FloatImage(PixelSize size) : size_(size), pixels_(size.area()) {}

  PixelSize size() const { return size_; }
  std::span<Premultiplied> pixels() { return pixels_; }
  std::span<const Premultiplied> pixels() const { return pixels_; }
  const Premultiplied& at(int x, int y) const {
    return pixels_[PixelSize{size_.width, y}.area() + static_cast<std::size_t>(x)];
  }

 private:
  PixelSize size_;
  std::vector<Premultiplied> pixels_;
};

/// With straight alpha and every channel from 0 to 1. Added light gets the alpha that `unpremultiply` gives
/// it.
Color straight_color(Premultiplied pixel);
/// With straight alpha. A level that 8 bits hold stays as it is.
Image dithered_image(const FloatImage& image);

}  // namespace fxreel
