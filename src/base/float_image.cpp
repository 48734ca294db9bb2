#include "base/float_image.hpp"

#include <algorithm>

namespace fxreel {

Color straight_color(Premultiplied pixel) {
  const auto level = [](float channel) { return channel > 0 ? std::min<double>(channel, 1) : 0; };
  const double alpha = level(std::max({pixel.r, pixel.g, pixel.b, pixel.a}));
  if (alpha == 0) return {0, 0, 0, 0};
  return {level(pixel.r) / alpha, level(pixel.g) / alpha, level(pixel.b) / alpha, alpha};
}

}  // namespace fxreel
