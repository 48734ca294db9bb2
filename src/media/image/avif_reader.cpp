#include <avif/avif.h>

#include <algorithm>

#include "base/handle.hpp"
#include "media/ffmpeg/frame_pixels.hpp"
#include "media/image/image_colors.hpp"
#include "media/image/image_formats.hpp"

namespace fxreel {
namespace {

void check_avif(avifResult result, const avifDecoder& decoder) {
  if (result == AVIF_RESULT_OK) return;
  if (result == AVIF_RESULT_TRUNCATED_DATA ||
      std::string_view(decoder.diag.error).ends_with("truncated data"))
    refuse_short_image("AVIF");
  refuse_damaged_image("AVIF",
                       decoder.diag.error[0] != '\0' ? decoder.diag.error : avifResultToString(result));
}

ColorTags avif_tags(const avifImage& image) {
  // An AVIF's profile outranks its code points, which then only say how it was made into YUV.
  if (image.icc.size > 0) return {{reinterpret_cast<const char*>(image.icc.data), image.icc.size}, {}};
  return {{}, CodePoints{image.colorPrimaries, image.transferCharacteristics, true}};
}

/// Converts to RGBA of 8 or 16 bits.
template <class Sample>
void read_avif_rgba(const avifDecoder& decoder, std::span<Sample> pixels) {
  avifRGBImage rgb{};
  avifRGBImageSetDefaults(&rgb, decoder.image);
  rgb.depth = sizeof(Sample) * 8 / 4;
  rgb.chromaUpsampling = AVIF_CHROMA_UPSAMPLING_BILINEAR;
  rgb.avoidLibYUV = AVIF_TRUE;  // which rounds otherwise, and which only some hosts have
  rgb.pixels = reinterpret_cast<std::uint8_t*>(pixels.data());
  rgb.rowBytes = rgb.width * static_cast<std::uint32_t>(sizeof(Sample));
  check_avif(avifImageYUVToRGB(decoder.image, &rgb), decoder);
}

DecodedImage avif_as_stored(const avifDecoder& decoder, ImageUse use) {
  const avifImage& stored = *decoder.image;
  const PixelSize size = checked_image_size(stored.width, stored.height);
  const ImageColors colors(stored.yuvFormat == AVIF_PIXEL_FORMAT_YUV400 ? ColorModel::grey : ColorModel::rgb,
                           avif_tags(stored), use);
  if (stored.depth == 8 || !colors.is_tagged()) {
    Image image(size);
    read_avif_rgba(decoder, image.pixels());
    return colors.to_srgb(std::move(image));
  }
  std::vector<std::array<std::uint16_t, 4>> pixels(size.area());
  read_avif_rgba(decoder, std::span(pixels));
  return colors.to_srgb(size, [&pixels](int y, std::span<StoredPixel> row) {
    std::ranges::transform(std::span(pixels).subspan(static_cast<std::size_t>(y) * row.size(), row.size()),
                           row.begin(), [](const auto& rgba) {
                             return StoredPixel{rgba, rgba[3]};
                           });
  });
}

Image avif_aperture(Image image, const avifImage& stored) {
  avifCropRect crop{};
  avifDiagnostics ignored{};
  // By now every pixel has its own chroma, so the crop may start at any.
  if ((stored.transformFlags & AVIF_TRANSFORM_CLAP) == 0 ||
      avifCropRectConvertCleanApertureBox(&crop, &stored.clap, stored.width, stored.height,
                                          AVIF_PIXEL_FORMAT_YUV444, &ignored) == AVIF_FALSE)
    return image;
  Image part(checked_image_size(crop.width, crop.height));
  for (int y = 0; y < part.height(); ++y)
    std::ranges::copy(image.row(y + static_cast<int>(crop.y)).subspan(crop.x, crop.width),
                      part.row(y).begin());
  return part;
}

/// Quarter turns counter-clockwise, and then a mirror.
Image avif_upright(Image image, const avifImage& stored) {
  if ((stored.transformFlags & AVIF_TRANSFORM_IROT) != 0)
    image = upright(std::move(image), std::array{1, 8, 3, 6}.at(stored.irot.angle % 4U));
  if ((stored.transformFlags & AVIF_TRANSFORM_IMIR) != 0) {
    const auto [left_to_right] = stored.imir;  // libavif's versions give its one member different names
    image = upright(std::move(image), left_to_right != 0 ? 2 : 4);
  }
  return image;
}

}  // namespace

bool looks_like_avif(std::string_view bytes) {
  if (bytes.size() < 12 || bytes.substr(4, 4) != "ftyp") return false;
  const avifROData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
  return bytes.substr(8, 3) == "avi" || avifPeekCompatibleFileType(&data) != AVIF_FALSE;
}

DecodedImage decode_avif(std::string_view bytes, ImageUse use) {
  const Handle<avifDecoder, avifDecoderDestroy> decoder(allocated(avifDecoderCreate()));
  decoder->strictFlags = AVIF_STRICT_DISABLED;  // early writers left out boxes that no picture needs
  decoder->ignoreExif = AVIF_TRUE;
  decoder->ignoreXMP = AVIF_TRUE;
  decoder->imageDimensionLimit = 0;
  check_avif(avifDecoderSetIOMemory(decoder.get(), reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                    bytes.size()),
             *decoder);
  check_avif(avifDecoderParse(decoder.get()), *decoder);
  checked_image_size(decoder->image->width, decoder->image->height);
  check_avif(avifDecoderNextImage(decoder.get()), *decoder);
  DecodedImage decoded = avif_as_stored(*decoder, use);
  decoded.image = avif_upright(avif_aperture(std::move(decoded.image), *decoder->image), *decoder->image);
  return decoded;
}

}  // namespace fxreel
