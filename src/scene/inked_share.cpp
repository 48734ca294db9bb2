#include "scene/inked_share.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace fxreel {

double inked_share(const Image& premultiplied, Vec2 cells) {
  constexpr std::size_t ring_count = 32;
  constexpr int samples_a_side = 128;
  constexpr std::int64_t stray_part = 200;  // one part in so many may lie further out
  const auto from_middle = [](int texel, int side, double count) {
    const double in_cells = (texel + 0.5) * count / side;
    return std::abs(2 * (in_cells - std::floor(in_cells)) - 1);
  };
  const int width = premultiplied.width();
  const int height = premultiplied.height();
  std::array<std::int64_t, ring_count> rings{};
  for (int y = 0; y < height; y += (height / samples_a_side) | 1) {
    for (int x = 0; x < width; x += (width / samples_a_side) | 1) {
      const Pixel pixel = premultiplied.at(x, y);
      const double out = std::max(from_middle(x, width, cells.x), from_middle(y, height, cells.y));
      rings.at(std::min(static_cast<std::size_t>(out * ring_count), ring_count - 1)) +=
          std::max({pixel.r, pixel.g, pixel.b, pixel.a});
    }
  }
  std::int64_t strays = std::accumulate(rings.begin(), rings.end(), std::int64_t{0}) / stray_part;
  for (std::size_t ring = ring_count; ring > 0; --ring) {
    strays -= rings.at(ring - 1);
    if (strays < 0) return static_cast<double>(ring) / ring_count;
  }
  return 1;
}

}  // namespace fxreel
