#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/image.hpp"

namespace fxreel {

/// What RGB code values mean, as the code points of ITU-T H.273 that FFmpeg, AVIF and PNG's cICP all use.
struct ColorCoding {
  static constexpr int unspecified = 2;

  int primaries = unspecified;
  int transfer = unspecified;

  /// PQ or HLG.
  bool is_hdr() const;
  /// False for BT.709, sRGB, BT.601 and untagged pictures, which show as they are.
  bool needs_conversion() const;
  bool operator==(const ColorCoding&) const = default;
};

/// Takes HDR and wide-gamut colours to 8-bit BT.709. HDR's reference white of 203 nits stands for SDR's
/// white, as in ITU-R BT.2408. Light up to half of that is kept, and the rest rolls off with its hue intact.
/// Making one takes a few milliseconds; it can then serve any number of threads.
class ToneMapper {
 public:
  explicit ToneMapper(ColorCoding coding);

  /// From full-range code values of 0 to 1, one in each span for each pixel. Alpha is left as it is.
  void convert(std::span<const float> red, std::span<const float> green, std::span<const float> blue,
               std::span<Pixel> out) const;

 private:
  std::vector<float> light_;         // by code value; 1 is SDR's white
  std::array<float, 9> to_bt709_{};  // row by row
  float knee_;                       // the light above which it rolls off
  std::vector<std::uint8_t> codes_;  // by the square root of light, which spreads the darks
};

}  // namespace fxreel
