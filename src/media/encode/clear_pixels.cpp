#include "media/encode/clear_pixels.hpp"

#include <algorithm>
#include <array>

namespace fxreel {
namespace {

Pixel mean_by_alpha(const std::array<Pixel, 4>& block) {
  if (block[0] == block[1] && block[0] == block[2] && block[0] == block[3]) return block[0];
  const int alpha = block[0].a + block[1].a + block[2].a + block[3].a;
  const int total = alpha == 0 ? 4 : alpha;
  const auto mean = [&](std::uint8_t Pixel::*channel) {
    int sum = total / 2;
    for (const Pixel& pixel : block) sum += pixel.*channel * (alpha == 0 ? 1 : pixel.a);
    return static_cast<std::uint8_t>(sum / total);
  };
  // Alpha rounds up, so that what is visible stays so at every size.
  return {mean(&Pixel::r), mean(&Pixel::g), mean(&Pixel::b), static_cast<std::uint8_t>((alpha + 3) / 4)};
}

}  // namespace

Image halved_by_alpha(const Image& image) {
  Image half({(image.width() + 1) / 2, (image.height() + 1) / 2});
  for (int y = 0; y < half.height(); ++y) {
    const int below = std::min(2 * y + 1, image.height() - 1);
    for (int x = 0; x < half.width(); ++x) {
      const int right = std::min(2 * x + 1, image.width() - 1);
      half.at(x, y) = mean_by_alpha(
          {image.at(2 * x, 2 * y), image.at(right, 2 * y), image.at(2 * x, below), image.at(right, below)});
    }
  }
  return half;
}

void color_clear_pixels(Image& image) {
  const auto is_clear = [](Pixel pixel) { return pixel.a == 0; };
  if (image.size().area() == 1 || std::ranges::none_of(image.pixels(), is_clear)) return;
  Image half = halved_by_alpha(image);
  color_clear_pixels(half);
  // The four coarser pixels around each, since the nearest visible one may lie just outside its own block.
  const auto beside = [](int at, int side) {
    return std::clamp(at / 2 + (at % 2 == 0 ? -1 : 1), 0, side - 1);
  };
  for (int y = 0; y < image.height(); ++y) {
    const std::span<const Pixel> own = half.row(y / 2);
    const std::span<const Pixel> other = half.row(beside(y, half.height()));
    for (int x = 0; x < image.width(); ++x) {
      Pixel& pixel = image.at(x, y);
      if (!is_clear(pixel)) continue;
      const auto near = static_cast<std::size_t>(x / 2);
      const auto far = static_cast<std::size_t>(beside(x, half.width()));
      pixel = mean_by_alpha({own[near], own[far], other[near], other[far]});
      pixel.a = 0;
    }
  }
}

}  // namespace fxreel
