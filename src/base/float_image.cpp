#include "base/float_image.hpp"

#include <algorithm>
#include <cmath>

#include "base/dither.hpp"

namespace fxreel {

Color straight_color(Premultiplied pixel) {
  const auto level = [](float channel) { return channel > 0 ? std::min<double>(channel, 1) : 0; };
  const double alpha = level(std::max({pixel.r, pixel.g, pixel.b, pixel.a}));
  if (alpha == 0) return {0, 0, 0, 0};
  return {level(pixel.r) / alpha, level(pixel.g) / alpha, level(pixel.b) / alpha, alpha};
}

Image dithered_image(const FloatImage& image) {
  Image bytes(image.size());
  for (int y = 0; y < bytes.height(); ++y) {
    for (int x = 0; x < bytes.width(); ++x) {
      const auto level = [threshold = (dither_rank(x, y) + 0.5) / dither_levels](double channel) {
        // As in resolve.frag, since the floats were once half floats.
        const double nearest = std::round(255 * channel);
        const bool is_whole = std::abs(255 * channel - nearest) <= nearest / 1024;
        return static_cast<std::uint8_t>(is_whole ? nearest : 255 * channel + threshold);
      };
      const Color color = straight_color(image.at(x, y));
      bytes.at(x, y) = {level(color.r), level(color.g), level(color.b), level(color.a)};
    }
  }
  return bytes;
}

}  // namespace fxreel
