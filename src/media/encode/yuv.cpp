#include "media/encode/yuv.hpp"

#include <algorithm>
#include <array>
#include <vector>

// Highway compiles this file once for each instruction set and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "media/encode/yuv.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fxreel::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// BT.709 weights for red, green and blue, scaled to the limited range and by 2^16, and the level of black.
struct Weights {
  std::int32_t r, g, b, offset;
};
constexpr Weights luma{11966, 40254, 4064, 16};
constexpr Weights blue_difference{-6596, -22188, 28784, 128};
constexpr Weights red_difference{28784, -26145, -2639, 128};

/// Stores the weighted mean of pixels that were summed 2^SumBits at a time, as 0x00BB00RR and 0x00AA00GG.
template <int SumBits, class Tag, class Vector>
HWY_INLINE void store_weighted(Tag tag, Vector red_blue, Vector green_alpha, Weights weights,
                               std::uint8_t* out) {
  constexpr int shift = 16 + SumBits;
  const auto low_half = hn::Set(tag, 0xFFFF);
  const auto term = [tag](Vector level, std::int32_t weight)
                        HWY_ATTR { return hn::Mul(level, hn::Set(tag, weight)); };
  auto sum = hn::Set(tag, (2 * weights.offset + 1) << (shift - 1));
  sum = hn::Add(sum, term(hn::And(red_blue, low_half), weights.r));
  sum = hn::Add(sum, term(hn::And(green_alpha, low_half), weights.g));
  sum = hn::Add(sum, term(hn::ShiftRight<16>(red_blue), weights.b));
  const hn::Rebind<std::uint8_t, Tag> bytes;
  hn::StoreU(hn::DemoteTo(bytes, hn::ShiftRight<shift>(sum)), bytes, out);
}

/// Converts two rows as far as whole vectors reach, and returns where it stopped.
template <class Tag>
HWY_INLINE std::size_t convert_run(Tag tag, std::array<std::span<const Pixel>, 2> rows,
                                   std::array<std::uint8_t*, 4> out) {
  const std::size_t lanes = hn::Lanes(tag);
  const auto every_other_byte = hn::Set(tag, 0x00FF00FF);
  std::size_t x = 0;
  for (; x + 2 * lanes <= rows[0].size(); x += 2 * lanes) {
    auto red_blue_sum = hn::Zero(tag);
    auto green_alpha_sum = hn::Zero(tag);
    for (std::size_t row = 0; row < 2; ++row) {
      const auto* pixels = reinterpret_cast<const std::int32_t*>(&rows[row][x]);
      const auto left = hn::LoadU(tag, pixels);
      const auto right = hn::LoadU(tag, pixels + lanes);
      const auto red_blue = [&](auto packed) HWY_ATTR { return hn::And(packed, every_other_byte); };
      const auto green_alpha = [&](auto packed) HWY_ATTR { return red_blue(hn::ShiftRight<8>(packed)); };
      store_weighted<0>(tag, red_blue(left), green_alpha(left), luma, out[row] + x);
      store_weighted<0>(tag, red_blue(right), green_alpha(right), luma, out[row] + x + lanes);
#if HWY_TARGET == HWY_SCALAR
      const auto even = left;
      const auto odd = right;
#else
      const auto even = hn::ConcatEven(tag, right, left);
      const auto odd = hn::ConcatOdd(tag, right, left);
#endif
      red_blue_sum = hn::Add(red_blue_sum, hn::Add(red_blue(even), red_blue(odd)));
      green_alpha_sum = hn::Add(green_alpha_sum, hn::Add(green_alpha(even), green_alpha(odd)));
    }
    store_weighted<2>(tag, red_blue_sum, green_alpha_sum, blue_difference, out[2] + x / 2);
    store_weighted<2>(tag, red_blue_sum, green_alpha_sum, red_difference, out[3] + x / 2);
  }
  return x;
}

void convert(const Image& image, Plane y, Plane u, Plane v) {
  const hn::ScalableTag<std::int32_t> tag;
  const std::size_t run = 2 * hn::Lanes(tag);
  const auto even_width = static_cast<std::size_t>(padded_to_even(image.size()).width);
  std::array<std::vector<Pixel>, 2> tail_pixels;
  std::vector<std::uint8_t> tail(4 * run);
  for (int top = 0; top < image.height(); top += 2) {
    const std::array rows{image.row(top), image.row(std::min(top + 1, image.height() - 1))};
    const std::array out{y.first_row + top * y.stride, y.first_row + (top + 1) * y.stride,
                         u.first_row + top / 2 * u.stride, v.first_row + top / 2 * v.stride};
    const std::size_t done = convert_run(tag, rows, out);
    if (done == even_width) continue;
    // What is left goes through the same code, filled up with its last pixel.
    for (std::size_t row = 0; row < 2; ++row) {
      tail_pixels[row].assign(run, rows[row].back());
      std::ranges::copy(rows[row].subspan(done), tail_pixels[row].begin());
    }
    convert_run(tag, {tail_pixels[0], tail_pixels[1]},
                {tail.data(), &tail[run], &tail[2 * run], &tail[3 * run]});
    for (std::size_t plane = 0; plane < 4; ++plane) {
      const std::size_t step = plane < 2 ? 1 : 2;
      std::copy_n(&tail[plane * run], (even_width - done) / step, out[plane] + done / step);
    }
  }
}

}  // namespace fxreel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fxreel {

HWY_EXPORT(convert);

void convert_to_yuv420(const Image& image, Plane y, Plane u, Plane v) {
  HWY_DYNAMIC_DISPATCH(convert)(image, y, u, v);
}

}  // namespace fxreel
#endif
