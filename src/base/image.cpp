#include "base/image.hpp"

#include <fmt/format.h>

#include <array>
#include <cstring>

namespace fxreel {
namespace {

std::uint8_t scaled(unsigned level, unsigned numerator, unsigned denominator) {
  return static_cast<std::uint8_t>((level * numerator + denominator / 2) / denominator);
}

/// The source pixels under one pixel of a halved side: two, or three when the side is odd.
struct Taps {
  int first = 0;
  int count = 0;
  std::array<float, 3> weights{};
};

Taps taps_for(int index, int source_side) {
  if (source_side == 1) return {0, 1, {1}};
  if (source_side % 2 == 0) return {2 * index, 2, {0.5F, 0.5F}};
  const int half = source_side / 2;
  const auto share = [&](int part) { return static_cast<float>(part) / static_cast<float>(source_side); };
  return {2 * index, 3, {share(half - index), share(half), share(index + 1)}};
}

Pixel weighted_mean(const Image& image, const Taps& across, const Taps& down) {
  std::array<float, 4> sum{0.5F, 0.5F, 0.5F, 0.5F};  // rounds to nearest
  for (int j = 0; j < down.count; ++j) {
    for (int i = 0; i < across.count; ++i) {
      const float weight =
          across.weights[static_cast<std::size_t>(i)] * down.weights[static_cast<std::size_t>(j)];
      const Pixel pixel = image.at(across.first + i, down.first + j);
      sum[0] += weight * static_cast<float>(pixel.r);
      sum[1] += weight * static_cast<float>(pixel.g);
      sum[2] += weight * static_cast<float>(pixel.b);
      sum[3] += weight * static_cast<float>(pixel.a);
    }
  }
  return {static_cast<std::uint8_t>(sum[0]), static_cast<std::uint8_t>(sum[1]),
          static_cast<std::uint8_t>(sum[2]), static_cast<std::uint8_t>(sum[3])};
}

/// The same result for even sides, two channels at a time, since footage needs it for every frame.
void halve_rows(std::span<const Pixel> upper, std::span<const Pixel> lower, std::span<Pixel> out) {
  constexpr std::uint32_t every_other = 0x00FF00FF;
  for (std::size_t x = 0; x < out.size(); ++x) {
    std::uint32_t even = 0x00020002;  // rounds to nearest
    std::uint32_t odd = even;
    for (const Pixel* pixel : {&upper[2 * x], &upper[2 * x + 1], &lower[2 * x], &lower[2 * x + 1]}) {
      std::uint32_t bytes = 0;
      std::memcpy(&bytes, pixel, sizeof(bytes));
      even += bytes & every_other;
      odd += bytes >> 8U & every_other;
    }
    const std::uint32_t mean = (even >> 2U & every_other) | (odd >> 2U & every_other) << 8U;
    std::memcpy(static_cast<void*>(&out[x]), &mean, sizeof(mean));
  }
}

}  // namespace

std::string to_string(PixelSize size) { return fmt::format("{}x{}", size.width, size.height); }

Transparency transparency_of(const Image& image) {
  for (const Pixel pixel : image.pixels()) {
    if (pixel.a != 255) return Transparency::transparent;
  }
  return Transparency::opaque;
}

void premultiply(Image& image) {
  for (Pixel& p : image.pixels()) {
    if (p.a != 255) p = {scaled(p.r, p.a, 255), scaled(p.g, p.a, 255), scaled(p.b, p.a, 255), p.a};
  }
}

void unpremultiply(Image& image) {
  for (Pixel& p : image.pixels()) {
    const std::uint8_t alpha = std::max({p.r, p.g, p.b, p.a});
    if (alpha == 0 || alpha == 255) {
      p.a = alpha;
    } else {
      p = {scaled(p.r, 255, alpha), scaled(p.g, 255, alpha), scaled(p.b, 255, alpha), alpha};
    }
  }
}

Image halved(const Image& image) {
  Image half({std::max(1, image.width() / 2), std::max(1, image.height() / 2)});
  for (int y = 0; y < half.height(); ++y) {
    if (image.width() % 2 == 0 && image.height() % 2 == 0) {
      halve_rows(image.row(2 * y), image.row(2 * y + 1), half.row(y));
      continue;
    }
    const Taps down = taps_for(y, image.height());
    for (int x = 0; x < half.width(); ++x)
      half.at(x, y) = weighted_mean(image, taps_for(x, image.width()), down);
  }
  return half;
}

}  // namespace fxreel
