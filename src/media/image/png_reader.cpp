#include "media/ffmpeg/frame_pixels.hpp"
#include "media/image/ffmpeg_still.hpp"
#include "media/image/image_formats.hpp"

namespace fxreel {
namespace {

/// What FFmpeg's decoder passes over.
struct PngExtras {
  unsigned depth = 0;
  std::optional<unsigned> clear_grey;  // the transparent level of grey that has fewer than 8 bits
  std::optional<CodePoints> code_points;
  int orientation = 1;
};

PngExtras png_extras(std::string_view bytes) {
  constexpr std::size_t signature_bytes = 8;
  constexpr std::size_t around_data = 12;  // bytes: a chunk's length, type and checksum
  const ImageBytes file(bytes, "PNG");
  PngExtras extras;
  bool is_shallow_grey = false;
  for (std::size_t at = signature_bytes; file.part(at + 4, 4) != "IEND";
       at += around_data + file.big(at, 4)) {
    const std::string_view type = file.part(at + 4, 4);
    const std::string_view data = file.part(at + 8, file.big(at, 4));
    const ImageBytes fields(data, "PNG");
    if (type == "IHDR") {
      checked_image_size(fields.big(0, 4), fields.big(4, 4));
      extras.depth = fields.big(8, 1);
      is_shallow_grey = fields.big(9, 1) == 0 && extras.depth < 8;
    } else if (type == "tRNS" && is_shallow_grey && data.size() == 2) {
      extras.clear_grey = fields.big(0, 2);
    } else if (type == "cICP" && data.size() == 4) {
      extras.code_points = {static_cast<int>(fields.big(0, 1)), static_cast<int>(fields.big(1, 1)),
                            fields.big(3, 1) != 0};
    } else if (type == "eXIf") {
      extras.orientation = exif_orientation(data);
    }
  }
  return extras;
}

void clear_grey_level(const Image& code_values, const PngExtras& extras, unsigned level,
                      DecodedImage& decoded) {
  const unsigned top = (1U << extras.depth) - 1;
  const std::uint8_t clear = byte_level(level & top, top);
  bool changed = false;
  auto stored = code_values.pixels().begin();
  for (Pixel& pixel : decoded.image.pixels()) {
    const std::uint8_t alpha = (stored++)->r == clear ? 0 : 255;
    changed = changed || alpha != pixel.a;
    pixel.a = alpha;
  }
  if (changed) decoded.corrections.push_back(kept_transparency);
}

}  // namespace

DecodedImage decode_png(std::string_view bytes, ImageUse use) {
  const PngExtras extras = png_extras(bytes);
  const FfmpegStill still("png", "PNG", bytes);
  DecodedImage decoded = still.to_srgb({still.icc_profile(), extras.code_points}, use);
  if (extras.clear_grey) clear_grey_level(still.code_values(), extras, *extras.clear_grey, decoded);
  if (extras.orientation >= 2 && extras.orientation <= 8) {
    decoded.image = upright(std::move(decoded.image), extras.orientation);
    decoded.corrections.push_back(followed_orientation);
  }
  return decoded;
}

}  // namespace fxreel
