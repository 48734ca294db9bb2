#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/image.hpp"
#include "media/encode/yuv.hpp"

namespace fxreel {

/// How often each colour occurs in a run of images. Clear pixels do not count.
class ColorHistogram {
 public:
  void count(const Image& image);

 private:
  friend class Palette;

  std::vector<std::uint32_t> counts_ = std::vector<std::uint32_t>(1U << 24U);  // by 0xRRGGBB
};

/// A few colours that stand for all those of a histogram. If there are few enough, they are kept exactly.
class Palette {
 public:
  static constexpr std::uint8_t clear_index = 255;

  /// `most_colors` is 255 at most.
  Palette(ColorHistogram histogram, std::size_t most_colors);

  std::span<const Pixel> colors() const { return colors_; }
  /// For an image that was counted. A colour becomes a fixed pattern of two entries, so a pixel's index
  /// depends only on its colour and place, and what stands still does not flicker.
  void write_indices(const Image& image, Plane indices) const;

 private:
  std::vector<Pixel> colors_;
  std::vector<std::uint32_t> mixes_;  // by 0xRRGGBB; the histogram's memory, used again
};

}  // namespace fxreel
