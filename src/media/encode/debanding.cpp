#include "media/encode/debanding.hpp"

extern "C" {
#include <libavutil/frame.h>
}

#include <algorithm>
#include <cstring>
#include <vector>

#include "base/handle.hpp"
#include "media/encode/yuv.hpp"

namespace fxreel {
namespace {

constexpr int macroblock = 16;  // pixels
/// Of 51. Half the step keeps the dither; a finer one only doubles the bits.
constexpr AVRational finer_quantiser{-6, 51};

/// The least and greatest luma in each column of a row of macroblocks.
class LumaRanges {
 public:
  LumaRanges(Plane luma, PixelRect strip)
      : low_(static_cast<std::size_t>(strip.width), 255), high_(low_.size(), 0) {
    const std::span low(low_);  // held apart from the vectors, so that the loop is vectorised
    const std::span high(high_);
    for (int y = strip.y; y < strip.y + strip.height; ++y) {
      const std::span row(luma.at(0, y), low.size());
      for (std::size_t x = 0; x < row.size(); ++x) {
        const std::uint8_t level = row[x];
        low[x] = std::min(low[x], level);
        high[x] = std::max(high[x], level);
      }
    }
  }

  bool is_gentle(PixelRect block, Debanding which) const {
    constexpr int steepest = 6;  // levels across a block; narrower bands do not show
    constexpr int brightest = 128;
    const int low = *std::min_element(low_.begin() + block.x, low_.begin() + block.x + block.width);
    const int high = *std::max_element(high_.begin() + block.x, high_.begin() + block.x + block.width);
    return high - low <= steepest && (which == Debanding::all || low < brightest);
  }

 private:
  std::vector<std::uint8_t> low_;
  std::vector<std::uint8_t> high_;
};

bool is_flat(const Image& image, PixelRect block) {
  const auto bytes = static_cast<std::size_t>(block.width) * sizeof(Pixel);
  const Pixel* first = &image.at(block.x, block.y);
  for (int y = block.y + 1; y < block.y + block.height; ++y) {
    if (std::memcmp(first, &image.at(block.x, y), bytes) != 0) return false;
  }
  return std::memcmp(first, first + 1, bytes - sizeof(Pixel)) == 0;
}

/// Runs of neighbouring macroblocks, within the picture's even sides.
std::vector<PixelRect> gentle_runs(const Image& image, Plane luma, Debanding which) {
  const int width = image.width() / 2 * 2;
  const int height = image.height() / 2 * 2;
  std::vector<PixelRect> runs;
  for (int y = 0; y < height; y += macroblock) {
    const PixelRect strip{0, y, width, std::min(macroblock, height - y)};
    const LumaRanges ranges(luma, strip);
    for (int x = 0; x < width; x += macroblock) {
      const PixelRect block{x, y, std::min(macroblock, width - x), strip.height};
      if (!ranges.is_gentle(block, which) || is_flat(image, block)) continue;
      if (!runs.empty() && runs.back().y == y && runs.back().x + runs.back().width == x) {
        runs.back().width += block.width;
      } else {
        runs.push_back(block);
      }
    }
  }
  return runs;
}

}  // namespace

void deband(AVFrame& frame, const Image& image, Debanding which) {
  if (which == Debanding::none) return;
  const auto plane = [&frame](int index) { return Plane{frame.data[index], frame.linesize[index]}; };
  std::vector<AVRegionOfInterest> regions;
  for (const PixelRect run : gentle_runs(image, plane(0), which)) {
    dither_to_yuv420(image, run, {plane(0), plane(1), plane(2)});
    regions.push_back(
        {sizeof(AVRegionOfInterest), run.y, run.y + run.height, run.x, run.x + run.width, finer_quantiser});
  }
  if (regions.empty()) return;
  const std::span<const std::byte> bytes = std::as_bytes(std::span(regions));
  std::memcpy(
      allocated(av_frame_new_side_data(&frame, AV_FRAME_DATA_REGIONS_OF_INTEREST, bytes.size()))->data,
      bytes.data(), bytes.size());
}

}  // namespace fxreel
