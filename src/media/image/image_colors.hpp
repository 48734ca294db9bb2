#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "media/image/image_file.hpp"

namespace fxreel {

enum class ColorModel { grey, rgb, cmyk, lab };

/// A colour space by its numbers in ITU-T H.273, as PNG's `cICP` and AVIF's `nclx` give it.
struct CodePoints {
  int primaries = 1;
  int transfer = 13;
  bool full_range = true;
};

/// What a file says of its colours. Code points that name a colour space outrank the profile.
struct ColorTags {
  std::string_view icc_profile;
  std::optional<CodePoints> code_points;
};

/// A pixel as a file holds it, with levels from 0 to 65,535 and straight alpha.
struct StoredPixel {
  static constexpr std::uint16_t top = 65'535;

  std::array<std::uint16_t, 4>
      color{};  // as many as its model has; inks are amounts, and Lab is as in ICC v4
  std::uint16_t alpha = top;
};

/// Fills in one row. Rows are asked for in order, from the top.
using StoredRows = std::function<void(int y, std::span<StoredPixel> row)>;

/// Takes an image's colours to sRGB. As in browsers, a profile that is damaged or does not fit the model is
/// passed over.
class ImageColors {
 public:
  ImageColors(ColorModel model, const ColorTags& tags, ImageUse use);
  ImageColors(const ImageColors&) = delete;
  ImageColors& operator=(const ImageColors&) = delete;
  ~ImageColors();

  /// Whether the tags name something other than sRGB. If not, code values are kept.
  bool is_tagged() const;
  /// For grey or RGB that has 8 bits.
  DecodedImage to_srgb(Image image) const;
  DecodedImage to_srgb(PixelSize size, const StoredRows& rows) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace fxreel
