#include <cstdlib>

#include "media/image/ffmpeg_still.hpp"
#include "media/image/image_formats.hpp"

namespace fxreel {
namespace {

/// The fields that BITMAPINFOHEADER and its later forms share. Offsets are from the start of the file.
class BmpHeader {
 public:
  explicit BmpHeader(const ImageBytes& file) : file_(file), length_(file.little(start, 4)) {}

  /// OS/2's has narrower fields, and none of the others.
  bool is_core() const { return length_ < 40; }
  bool is_top_down() const { return height() < 0; }
  PixelSize size() const {
    if (length_ == 12) return checked_image_size(file_.little(18, 2), file_.little(20, 2));
    return checked_image_size(file_.little(18, 4), static_cast<std::uint64_t>(std::abs(height())));
  }
  std::size_t pixels_offset() const { return file_.little(10, 4); }
  std::size_t bits() const { return file_.little(length_ == 12 ? 24 : 28, 2); }
  bool has_runs() const { return compression() == 1 || compression() == 2; }
  bool has_masks() const {
    return (compression() == bit_fields || compression() == alpha_bit_fields) &&
           (bits() == 16 || bits() == 32);
  }
  bool is_plain() const { return compression() == 0 || has_masks(); }
  std::size_t row_bytes() const { return (static_cast<std::size_t>(size().width) * bits() + 31) / 32 * 4; }
  std::size_t runs_bytes() const { return file_.little(34, 4); }

  /// Of red, green, blue and alpha.
  std::array<std::uint32_t, 4> masks() const {
    const bool has_alpha = length_ >= 56 || compression() == alpha_bit_fields;
    return {file_.little(54, 4), file_.little(58, 4), file_.little(62, 4),
            has_alpha ? file_.little(66, 4) : 0};
  }

  std::string_view icc_profile() const {
    if (length_ < 124 || file_.part(70, 4) != "DEBM") return {};  // "MBED", lowest byte first
    return file_.part(start + file_.little(126, 4), file_.little(130, 4));
  }

 private:
  static constexpr std::size_t start = 14;
  static constexpr std::uint32_t bit_fields = 3;
  static constexpr std::uint32_t alpha_bit_fields = 6;

  std::int64_t height() const { return static_cast<std::int32_t>(file_.little(22, 4)); }
  std::uint32_t compression() const { return is_core() ? 0 : file_.little(30, 4); }

  const ImageBytes& file_;
  std::uint32_t length_;
};

/// FFmpeg's decoder knows only a few masks, and drops the alpha of those in 16 bits.
Image masked_bmp_pixels(const ImageBytes& file, const BmpHeader& header) {
  const std::array<std::uint32_t, 4> masks = header.masks();
  const std::size_t pixel_bytes = header.bits() / 8;
  Image image(header.size());
  for (int row = 0; row < image.height(); ++row) {
    std::size_t at = header.pixels_offset() + static_cast<std::size_t>(row) * header.row_bytes();
    for (Pixel& pixel : image.row(header.is_top_down() ? row : image.height() - 1 - row)) {
      const auto level = [word = file.little(at, pixel_bytes)](std::uint32_t mask) {
        return mask == 0 ? std::uint8_t{0} : byte_level(word & mask, mask);
      };
      pixel = {level(masks[0]), level(masks[1]), level(masks[2]), level(masks[3])};
      at += pixel_bytes;
    }
  }
  ignore_blank_alpha(image);
  return image;
}

}  // namespace

DecodedImage decode_bmp(std::string_view bytes, ImageUse use) {
  const ImageBytes file(bytes, "BMP");
  const BmpHeader header(file);
  const auto rows = static_cast<std::size_t>(header.size().height);
  if (header.is_plain()) file.part(header.pixels_offset(), rows * header.row_bytes());
  if (header.has_runs()) file.part(header.pixels_offset(), header.runs_bytes());
  const ImageColors colors(ColorModel::rgb, {header.icc_profile(), {}}, use);
  return colors.to_srgb(header.has_masks() ? masked_bmp_pixels(file, header)
                                           : FfmpegStill("bmp", "BMP", bytes).code_values());
}

}  // namespace fxreel
