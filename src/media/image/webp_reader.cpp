#include <webp/demux.h>

#include <cstring>

#include "base/handle.hpp"
#include "media/ffmpeg/frame_pixels.hpp"
#include "media/image/ffmpeg_still.hpp"
#include "media/image/image_formats.hpp"

namespace fxreel {
namespace {

/// Empty if there is none.
std::string_view webp_chunk(const WebPDemuxer& file, const char* name) {
  WebPChunkIterator found{};
  if (WebPDemuxGetChunk(&file, name, 1, &found) == 0) return {};
  const Handle<WebPChunkIterator, WebPDemuxReleaseChunkIterator> release(&found);
  return {reinterpret_cast<const char*>(found.chunk.bytes), found.chunk.size};
}

/// FFmpeg's decoder knows no animations.
Image first_webp_frame(const WebPData& data, PixelSize size) {
  const Handle<WebPAnimDecoder, WebPAnimDecoderDelete> decoder(WebPAnimDecoderNew(&data, nullptr));
  std::uint8_t* rgba = nullptr;
  int milliseconds = 0;
  if (!decoder || WebPAnimDecoderGetNext(decoder.get(), &rgba, &milliseconds) == 0)
    refuse_damaged_image("WebP", "its first frame does not decode");
  Image image(size);
  std::memcpy(std::as_writable_bytes(image.pixels()).data(), rgba, image.pixels().size_bytes());
  return image;
}

}  // namespace

DecodedImage decode_webp(std::string_view bytes, ImageUse use) {
  const ImageBytes riff(bytes, "WebP");
  const std::string_view whole = riff.part(0, std::size_t{8} + riff.little(4, 4));
  const WebPData data{reinterpret_cast<const std::uint8_t*>(whole.data()), whole.size()};
  const Handle<WebPDemuxer, WebPDemuxDelete> file(WebPDemux(&data));
  if (!file) refuse_damaged_image("WebP", "its chunks do not fit together");
  const PixelSize size = checked_image_size(WebPDemuxGetI(file.get(), WEBP_FF_CANVAS_WIDTH),
                                            WebPDemuxGetI(file.get(), WEBP_FF_CANVAS_HEIGHT));
  const ImageColors colors(ColorModel::rgb, {webp_chunk(*file, "ICCP"), {}}, use);
  const int orientation = exif_orientation(webp_chunk(*file, "EXIF"));
  if ((WebPDemuxGetI(file.get(), WEBP_FF_FORMAT_FLAGS) & ANIMATION_FLAG) != 0)
    return colors.to_srgb(upright(first_webp_frame(data, size), orientation));

  const FfmpegStill still("webp", "WebP", whole);
  DecodedImage decoded = colors.to_srgb(upright(still.code_values(), orientation));
  if (orientation != still.orientation()) decoded.corrections.push_back(followed_orientation);
  return decoded;
}

}  // namespace fxreel
