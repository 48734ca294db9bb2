#include "media/encode/debanding.hpp"

extern "C" {
#include <libavutil/frame.h>
}

#include <algorithm>
#include <cstring>

#include "base/dither.hpp"
#include "base/handle.hpp"
#include "media/encode/yuv.hpp"

namespace fxreel {
namespace {

constexpr int macroblock = 16;  // pixels
/// Of 51. Half the step keeps the dither; a finer one only doubles the bits.
constexpr AVRational finer_quantiser{-6, 51};

/// A macroblock, or what lies of it within the picture's even sides.
struct Macroblock {
  int left, top, right, bottom;
};

std::uint8_t& sample_in(const AVFrame& frame, int plane, int x, int y) {
  return frame.data[plane][std::ptrdiff_t{y} * frame.linesize[plane] + x];
}

bool is_gentle(const AVFrame& frame, const Macroblock& block, Debanding which) {
  constexpr int steepest = 6;  // levels across a block; narrower bands do not show
  constexpr int brightest = 128;
  std::uint8_t low = 255;
  std::uint8_t high = 0;
  for (int y = block.top; y < block.bottom && high - low <= steepest; ++y) {
    for (int x = block.left; x < block.right; ++x) {
      low = std::min(low, sample_in(frame, 0, x, y));
      high = std::max(high, sample_in(frame, 0, x, y));
    }
  }
  return high - low <= steepest && (which == Debanding::all || low < brightest);
}

bool is_flat(const Image& image, const Macroblock& block) {
  const auto bytes = static_cast<std::size_t>(block.right - block.left) * sizeof(Pixel);
  const Pixel* first = &image.at(block.left, block.top);
  for (int y = block.top + 1; y < block.bottom; ++y) {
    if (std::memcmp(first, &image.at(block.left, y), bytes) != 0) return false;
  }
  return std::memcmp(first, first + 1, bytes - sizeof(Pixel)) == 0;
}

std::uint8_t dithered_level(int fine, int x, int y) {
  return static_cast<std::uint8_t>((fine + (2 * dither_rank(x, y) + 1) * (1 << 15) / dither_levels) >> 16);
}

void dither_block(const AVFrame& frame, const Image& image, const Macroblock& block) {
  for (int y = block.top; y < block.bottom; y += 2) {
    for (int x = block.left; x < block.right; x += 2) {
      int u = 0;
      int v = 0;
      for (int corner = 0; corner < 4; ++corner) {
        const int column = x + corner % 2;
        const int row = y + corner / 2;
        const FineYuv fine(image.at(column, row));
        sample_in(frame, 0, column, row) = dithered_level(fine.y, column, row);
        u += fine.u;
        v += fine.v;
      }
      sample_in(frame, 1, x / 2, y / 2) = dithered_level(u / 4, x / 2, y / 2);
      sample_in(frame, 2, x / 2, y / 2) = dithered_level(v / 4, x / 2, y / 2);
    }
  }
}

}  // namespace

void deband(AVFrame& frame, const Image& image, Debanding which) {
  if (which == Debanding::none) return;
  const int width = image.width() / 2 * 2;
  const int height = image.height() / 2 * 2;
  std::vector<AVRegionOfInterest> regions;
  for (int y = 0; y < height; y += macroblock) {
    for (int x = 0; x < width; x += macroblock) {
      const Macroblock block{x, y, std::min(x + macroblock, width), std::min(y + macroblock, height)};
      if (!is_gentle(frame, block, which) || is_flat(image, block)) continue;
      dither_block(frame, image, block);
      if (regions.empty() || regions.back().top != y || regions.back().right != x)
        regions.push_back({sizeof(AVRegionOfInterest), y, block.bottom, x, x, finer_quantiser});
      regions.back().right = block.right;
    }
  }
  if (regions.empty()) return;
  const std::span<const std::byte> bytes = std::as_bytes(std::span(regions));
  std::memcpy(
      allocated(av_frame_new_side_data(&frame, AV_FRAME_DATA_REGIONS_OF_INTEREST, bytes.size()))->data,
      bytes.data(), bytes.size());
}

}  // namespace fxreel
