#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/correction.hpp"
#include "base/image.hpp"

// What the readers of all image formats share.

namespace fxreel {

/// Data, such as a displacement map, keeps its code values whatever its tags say.
enum class ImageUse { colors, data };

/// Upright sRGB with straight alpha.
struct DecodedImage {
  Image image;
  std::vector<Correction> corrections;
};

constexpr Correction kept_transparency{"image_transparency"};
constexpr Correction followed_profile{"image_profile"};
constexpr Correction followed_orientation{"image_orientation"};
constexpr Correction mended_samples{"image_samples"};

/// These throw an input `Failure` whose message is the bare reason.
[[noreturn]] void refuse_image(const std::string& reason);
[[noreturn]] void refuse_damaged_image(std::string_view format, std::string_view detail);
[[noreturn]] void refuse_short_image(std::string_view format);
/// Refuses an empty image, and one past the limit.
PixelSize checked_image_size(std::uint64_t width, std::uint64_t height);

/// The bytes of a file in some format. Whatever reaches past its end refuses it as cut short.
class ImageBytes {
 public:
  ImageBytes(std::string_view bytes, std::string_view format) : bytes_(bytes), format_(format) {}

  std::string_view part(std::size_t offset, std::size_t length) const;
  /// Unsigned numbers of up to four bytes.
  std::uint32_t little(std::size_t offset, std::size_t length) const;
  std::uint32_t big(std::size_t offset, std::size_t length) const;

 private:
  std::string_view bytes_;
  std::string_view format_;
};

/// A level from 0 to `top` as the nearest from 0 to 255.
constexpr std::uint8_t byte_level(std::uint64_t level, std::uint64_t top) {
  return static_cast<std::uint8_t>((level * 255 + top / 2) / top);
}

/// For formats whose writers leave an unused alpha channel at zero: an image that is clear all over is
/// opaque.
void ignore_blank_alpha(Image& image);

/// The orientation in an Exif block, for `upright`; 1 if it has none.
int exif_orientation(std::string_view exif);

}  // namespace fxreel
