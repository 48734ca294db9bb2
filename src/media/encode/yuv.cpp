#include "media/encode/yuv.hpp"

#include <algorithm>
#include <array>

#include "base/dither.hpp"

// Highway compiles this file once for each instruction set and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "media/encode/yuv.cpp"
#include <hwy/cache_control.h>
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

constexpr std::size_t most_lanes = 16;

/// What is added to a row's samples before they are cut to whole levels, in 2^-16 of one. It repeats every
/// `dither_side`, and is long enough for a vector to start anywhere in the first repeat.
using Thresholds = std::array<std::int32_t, dither_side + most_lanes>;
using Rounding = std::array<Thresholds, dither_side>;

constexpr Rounding rounding_with(bool dither) {
  constexpr std::int32_t half = 1 << 15;
  Rounding rows{};
  for (int y = 0; Thresholds & row : rows) {
    for (int x = 0; std::int32_t & threshold : row)
      threshold = dither ? (2 * dither_rank(x++, y) + 1) * half / dither_levels : half;
    ++y;
  }
  return rows;
}
constexpr Rounding to_nearest = rounding_with(false);
constexpr Rounding dithered = rounding_with(true);

/// Stores the weighted mean of pixels that were summed 2^SumBits at a time, as 0x00BB00RR and 0x00AA00GG.
template <int SumBits, class Tag, class Vector>
HWY_INLINE void store_weighted(Tag tag, Vector red_blue, Vector green_alpha, Weights weights,
                               const std::int32_t& threshold, std::uint8_t* out) {
  constexpr int shift = 16 + SumBits;
  const auto low_half = hn::Set(tag, 0xFFFF);
  const auto term = [tag](Vector level, std::int32_t weight)
                        HWY_ATTR { return hn::Mul(level, hn::Set(tag, weight)); };
  auto sum =
      hn::Add(hn::Set(tag, weights.offset << shift), hn::ShiftLeft<SumBits>(hn::LoadU(tag, &threshold)));
  sum = hn::Add(sum, term(hn::And(red_blue, low_half), weights.r));
  sum = hn::Add(sum, term(hn::And(green_alpha, low_half), weights.g));
  sum = hn::Add(sum, term(hn::ShiftRight<16>(red_blue), weights.b));
  const hn::Rebind<std::uint8_t, Tag> bytes;
  hn::StoreU(hn::DemoteTo(bytes, hn::ShiftRight<shift>(sum)), bytes, out);
}

/// Converts two rows as far as whole vectors reach, and returns where it stopped. They begin at pixel
/// (`first`, `top`) of the pattern of rounding. Pixels that lie `ahead` of them are fetched meanwhile.
template <class Tag>
HWY_INLINE std::size_t convert_run(Tag tag, std::array<std::span<const Pixel>, 2> rows,
                                   std::array<std::uint8_t*, 4> out, const Rounding& rounding,
                                   std::size_t first, std::size_t top, int ahead = 0) {
  const std::size_t lanes = hn::Lanes(tag);
  const auto every_other_byte = hn::Set(tag, 0x00FF00FF);
  const auto threshold = [&rounding](std::size_t x, std::size_t y) -> const std::int32_t& {
    return rounding[y % dither_side][x % dither_side];
  };
  std::size_t x = 0;
  for (; x + 2 * lanes <= rows[0].size(); x += 2 * lanes) {
    auto red_blue_sum = hn::Zero(tag);
    auto green_alpha_sum = hn::Zero(tag);
    for (std::size_t row = 0; row < 2; ++row) {
      const auto* pixels = reinterpret_cast<const std::int32_t*>(&rows[row][x]);
      hwy::Prefetch(pixels + ahead);
      const auto left = hn::LoadU(tag, pixels);
      const auto right = hn::LoadU(tag, pixels + lanes);
      const auto red_blue = [&](auto packed) HWY_ATTR { return hn::And(packed, every_other_byte); };
      const auto green_alpha = [&](auto packed) HWY_ATTR { return red_blue(hn::ShiftRight<8>(packed)); };
      store_weighted<0>(tag, red_blue(left), green_alpha(left), luma, threshold(first + x, top + row),
                        out[row] + x);
      store_weighted<0>(tag, red_blue(right), green_alpha(right), luma,
                        threshold(first + x + lanes, top + row), out[row] + x + lanes);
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
    const std::int32_t& of_chroma = threshold((first + x) / 2, top / 2);
    store_weighted<2>(tag, red_blue_sum, green_alpha_sum, blue_difference, of_chroma, out[2] + x / 2);
    store_weighted<2>(tag, red_blue_sum, green_alpha_sum, red_difference, of_chroma, out[3] + x / 2);
  }
  return x;
}

void convert(const Image& image, PixelRect part, Yuv420Planes planes, bool dither) {
  const hn::CappedTag<std::int32_t, most_lanes> tag;
  const std::size_t run = 2 * hn::Lanes(tag);
  const auto even_width = static_cast<std::size_t>(padded_to_even(part.size()).width);
  const Rounding& rounding = dither ? dithered : to_nearest;
  const auto row_at = [&](int y) {
    return std::span(&image.at(part.x, std::min(y, image.height() - 1)),
                     static_cast<std::size_t>(part.width));
  };
  std::array<std::array<Pixel, 2 * most_lanes>, 2> tail_pixels;
  std::array<std::array<std::uint8_t, 2 * most_lanes>, 4> tail{};
  for (int y = part.y; y < part.y + part.height; y += 2) {
    const auto top = static_cast<std::size_t>(y);
    const std::array rows{row_at(y), row_at(y + 1)};
    const std::array out{planes.y.at(part.x, y), planes.y.at(part.x, y + 1), planes.u.at(part.x / 2, y / 2),
                         planes.v.at(part.x / 2, y / 2)};
    const int to_next_rows = y + 3 < image.height() ? 2 * image.width() : 0;
    const std::size_t done = convert_run(tag, rows, out, rounding, 0, top, to_next_rows);
    if (done == even_width) continue;
    // What is left goes through the same code, filled up with its last pixel.
    for (std::size_t row = 0; row < 2; ++row) {
      tail_pixels[row].fill(rows[row].back());
      std::ranges::copy(rows[row].subspan(done), tail_pixels[row].begin());
    }
    convert_run(tag, {std::span(tail_pixels[0]).first(run), std::span(tail_pixels[1]).first(run)},
                {tail[0].data(), tail[1].data(), tail[2].data(), tail[3].data()}, rounding, done, top);
    for (std::size_t plane = 0; plane < 4; ++plane) {
      const std::size_t step = plane < 2 ? 1 : 2;
      std::copy_n(tail[plane].begin(), (even_width - done) / step, out[plane] + done / step);
    }
  }
}

}  // namespace fxreel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fxreel {

HWY_EXPORT(convert);

void convert_to_yuv420(const Image& image, Yuv420Planes planes) {
  HWY_DYNAMIC_DISPATCH(convert)(image, PixelRect::all_of(image.size()), planes, false);
}

void dither_to_yuv420(const Image& image, PixelRect part, Yuv420Planes planes) {
  HWY_DYNAMIC_DISPATCH(convert)(image, part, planes, true);
}

}  // namespace fxreel
#endif
