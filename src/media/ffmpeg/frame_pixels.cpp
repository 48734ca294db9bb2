#include "media/ffmpeg/frame_pixels.hpp"

extern "C" {
#include <libavutil/frame.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
}

#include <cstring>

#include "base/failure.hpp"
#include "base/handle.hpp"

namespace fxreel {
namespace {

void look_up_palette(const AVFrame& frame, Image& image) {
  std::array<std::uint32_t, 256> palette{};  // 0xAARRGGBB
  std::memcpy(palette.data(), frame.data[1], sizeof(palette));
  for (int y = 0; y < image.height(); ++y) {
    const std::uint8_t* indices = frame.data[0] + static_cast<std::ptrdiff_t>(y) * frame.linesize[0];
    for (Pixel& pixel : image.row(y)) {
      const auto byte = [entry = palette[*indices++]](unsigned shift) {
        return static_cast<std::uint8_t>(entry >> shift);
      };
      pixel = {byte(16), byte(8), byte(0), byte(24)};
    }
  }
}

/// For grey and for deep RGB, which swscale would take through YUV and dither.
void round_each_channel(const AVFrame& frame, const AVPixFmtDescriptor& format, Image& image) {
  constexpr std::array members{&Pixel::r, &Pixel::g, &Pixel::b, &Pixel::a};
  const bool has_alpha = (format.flags & AV_PIX_FMT_FLAG_ALPHA) != 0;
  const bool grey = format.nb_components <= 2;
  std::array<const std::uint8_t*, 4> planes{frame.data[0], frame.data[1], frame.data[2], frame.data[3]};
  std::vector<std::uint16_t> levels(static_cast<std::size_t>(image.width()));
  for (int y = 0; y < image.height(); ++y) {
    for (int channel = 0; channel < (has_alpha ? 4 : 3); ++channel) {
      const int component = grey ? channel / 3 : channel;
      av_read_image_line(levels.data(), planes.data(), frame.linesize, &format, 0, y, component,
                         image.width(), 0);
      const unsigned top = (1U << static_cast<unsigned>(format.comp[component].depth)) - 1;
      const auto member = members.at(static_cast<std::size_t>(channel));
      auto level = levels.begin();
      for (Pixel& pixel : image.row(y))
        pixel.*member = static_cast<std::uint8_t>((*level++ * 255U + top / 2) / top);
    }
  }
}

void convert_with_swscale(const AVFrame& frame, Image& image) {
  constexpr int flags = SWS_BILINEAR | SWS_FULL_CHR_H_INT | SWS_ACCURATE_RND | SWS_BITEXACT;
  const Handle<SwsContext, sws_freeContext> scaler(
      sws_getContext(frame.width, frame.height, static_cast<AVPixelFormat>(frame.format), frame.width,
                     frame.height, AV_PIX_FMT_RGBA, flags, nullptr, nullptr, nullptr));
  if (!scaler) throw Failure(Fault::input, "its pixel format is not supported");
  const int* matrix =
      sws_getCoefficients(frame.colorspace == AVCOL_SPC_RGB ? SWS_CS_DEFAULT : frame.colorspace);
  constexpr int unchanged = 1 << 16;
  const int is_full = frame.color_range == AVCOL_RANGE_JPEG ? 1 : 0;
  // Into FFmpeg's own buffer, since its vector code writes past the end of a row.
  const Handle<AVFrame, av_frame_free> converted(allocated(av_frame_alloc()));
  if (sws_setColorspaceDetails(scaler.get(), matrix, is_full, matrix, 1, 0, unchanged, unchanged) < 0 ||
      sws_scale_frame(scaler.get(), converted.get(), &frame) < 0)
    throw Failure(Fault::input, "its pixels could not be converted");
  for (int y = 0; y < image.height(); ++y) {
    const std::span<std::byte> row = std::as_writable_bytes(image.row(y));
    std::memcpy(row.data(), converted->data[0] + static_cast<std::ptrdiff_t>(y) * converted->linesize[0],
                row.size());
  }
}

}  // namespace

Image pixels_of(const AVFrame& frame) {
  const AVPixFmtDescriptor& format = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
  Image image({frame.width, frame.height}, {0, 0, 0, 255});
  const bool deep_rgb = (format.flags & AV_PIX_FMT_FLAG_RGB) != 0 && format.comp[0].depth > 8;
  if (frame.format == AV_PIX_FMT_PAL8) {
    look_up_palette(frame, image);
  } else if (deep_rgb || format.nb_components <= 2) {
    round_each_channel(frame, format, image);
  } else {
    convert_with_swscale(frame, image);
  }
  return image;
}

Image upright(Image image, int orientation) {
  if (orientation < 2 || orientation > 8 || image.pixels().empty()) return image;
  const bool transposed = orientation >= 5;
  const bool from_right = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
  const bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  Image turned(transposed ? PixelSize{image.height(), image.width()} : image.size());
  const std::ptrdiff_t width = image.width();
  const std::ptrdiff_t across = from_right ? -1 : 1;
  const std::ptrdiff_t down = from_bottom ? -width : width;
  const Pixel* origin = &image.at(from_right ? image.width() - 1 : 0, from_bottom ? image.height() - 1 : 0);
  const std::ptrdiff_t by_x = transposed ? down : across;
  const std::ptrdiff_t by_y = transposed ? across : down;
  constexpr int strip = 64;  // pixels: the columns that a quarter turn reads then stay in the cache
  for (int left = 0; left < turned.width(); left += strip) {
    const int right = std::min(left + strip, turned.width());
    for (int y = 0; y < turned.height(); ++y) {
      Pixel* row = turned.row(y).data();
      for (int x = left; x < right; ++x) row[x] = origin[x * by_x + y * by_y];
    }
  }
  return turned;
}

}  // namespace fxreel
