#include "media/encode/clip_frame.hpp"

extern "C" {
#include <libavcodec/avcodec.h>
}

#include <algorithm>
#include <cmath>

#include "base/handle.hpp"
#include "media/encode/clear_pixels.hpp"
#include "media/encode/rgb.hpp"
#include "media/encode/yuv.hpp"

namespace fxreel {
namespace {

AVPixelFormat encoder_pixel_format(const ClipFormat& format) {
  const bool alpha = format.transparency == Transparency::transparent;
  switch (format.layout()) {
    case PixelLayout::yuv420: return alpha ? AV_PIX_FMT_YUVA420P : AV_PIX_FMT_YUV420P;
    case PixelLayout::deep_yuv420: return AV_PIX_FMT_YUV420P10;
    case PixelLayout::deep_yuv422: return AV_PIX_FMT_YUV422P10;
    case PixelLayout::deep_yuv444: return alpha ? AV_PIX_FMT_YUVA444P10 : AV_PIX_FMT_YUV444P10;
    case PixelLayout::bgra: return alpha ? AV_PIX_FMT_BGRA : AV_PIX_FMT_BGR0;
    case PixelLayout::rgba: return alpha ? AV_PIX_FMT_RGBA : AV_PIX_FMT_RGB24;
    default: return AV_PIX_FMT_PAL8;
  }
}

/// Tagging converts nothing: these say what the conversions below make.
template <class Tagged>
void tag_frames(Tagged& tagged, const ClipFormat& format, PixelSize drawn) {
  const PixelSize size = format.written_size(drawn);
  tagged.width = size.width;
  tagged.height = size.height;
  if (traits_of(format.codec).layout > PixelLayout::deep_yuv444) return;
  tagged.colorspace = AVCOL_SPC_BT709;
  tagged.color_primaries = AVCOL_PRI_BT709;
  tagged.color_trc = AVCOL_TRC_BT709;
  tagged.color_range = AVCOL_RANGE_MPEG;
}

std::uint16_t to_10_bits(int fine) { return static_cast<std::uint16_t>((fine + (1 << 13)) >> 14); }

std::uint16_t ten_bit_alpha(Pixel pixel) { return static_cast<std::uint16_t>((pixel.a * 1023 + 127) / 255); }
std::uint16_t ten_bit_alpha(Color color) { return static_cast<std::uint16_t>(std::lround(color.a * 1023)); }

/// Sets each sample of a plane to `sample_at(x, y)`.
template <class Function>
void fill_plane(AVFrame& frame, int plane, PixelSize size, Function sample_at) {
  for (int y = 0; y < size.height; ++y) {
    auto* row = reinterpret_cast<decltype(sample_at(0, 0))*>(frame.data[plane] +
                                                             std::ptrdiff_t{y} * frame.linesize[plane]);
    for (int x = 0; x < size.width; ++x) row[x] = sample_at(x, y);
  }
}

Pixel nearest_pixel(const Image& image, int x, int y) {
  return image.at(std::clamp(x, 0, image.width() - 1), std::min(y, image.height() - 1));
}

void fill_yuv420(AVFrame& frame, const Image& image) {
  const auto plane = [&frame](int index) { return Plane{frame.data[index], frame.linesize[index]}; };
  convert_to_yuv420(image, {plane(0), plane(1), plane(2)});
  if (frame.format != AV_PIX_FMT_YUVA420P) return;
  // A faint pixel must not tint the solid one that shares its chroma.
  const Image half = halved_by_alpha(image);
  const auto fill_chroma = [&](int index, int FineYuv::*part) {
    fill_plane(frame, index, half.size(), [&](int x, int y) {
      return static_cast<std::uint8_t>((FineYuv(half.at(x, y)).*part + (1 << 15)) >> 16);
    });
  };
  fill_chroma(1, &FineYuv::u);
  fill_chroma(2, &FineYuv::v);
  fill_plane(frame, 3, {frame.width, frame.height},
             [&](int x, int y) { return nearest_pixel(image, x, y).a; });
}

/// `color_at(x, y)` gives a pixel of a picture of that size, with straight alpha.
template <class Colors>
void fill_deep_yuv(AVFrame& frame, PixelSize drawn, const Colors& color_at) {
  const PixelSize size{frame.width, frame.height};
  const auto yuv_at = [&](int x, int y) {
    return FineYuv(color_at(std::clamp(x, 0, drawn.width - 1), std::min(y, drawn.height - 1)));
  };
  const auto fill_chroma = [&](int plane, int FineYuv::*part) {
    const auto at = [&](int x, int y) { return yuv_at(x, y).*part; };
    if (frame.format == AV_PIX_FMT_YUV420P10) {
      fill_plane(frame, plane, {size.width / 2, size.height / 2}, [&](int x, int y) {
        return to_10_bits(
            (at(2 * x, 2 * y) + at(2 * x + 1, 2 * y) + at(2 * x, 2 * y + 1) + at(2 * x + 1, 2 * y + 1)) / 4);
      });
    } else if (frame.format == AV_PIX_FMT_YUV422P10) {  // whose chroma lies on the even pixels
      fill_plane(frame, plane, {size.width / 2, size.height}, [&](int x, int y) {
        return to_10_bits((at(2 * x - 1, y) + 2 * at(2 * x, y) + at(2 * x + 1, y)) / 4);
      });
    } else {
      fill_plane(frame, plane, size, [&](int x, int y) { return to_10_bits(at(x, y)); });
    }
  };
  fill_plane(frame, 0, size, [&](int x, int y) { return to_10_bits(yuv_at(x, y).y); });
  fill_chroma(1, &FineYuv::u);
  fill_chroma(2, &FineYuv::v);
  if (frame.format != AV_PIX_FMT_YUVA444P10) return;
  fill_plane(frame, 3, size, [&](int x, int y) { return ten_bit_alpha(color_at(x, y)); });
}

void fill_rgb(AVFrame& frame, const Image& image) {
  if (frame.format == AV_PIX_FMT_RGB24) {
    for (int y = 0; y < image.height(); ++y)
      pack_rgb(image.row(y), Plane{frame.data[0], frame.linesize[0]}.at(0, y));
    return;
  }
  fill_plane(frame, 0, image.size(), [&image, in_order = frame.format == AV_PIX_FMT_RGBA](int x, int y) {
    const Pixel p = image.at(x, y);
    return in_order ? p : Pixel{p.b, p.g, p.r, p.a};
  });
}

}  // namespace

void describe_frames(AVCodecContext& encoder, const ClipFormat& format, PixelSize drawn) {
  tag_frames(encoder, format, drawn);
  encoder.pix_fmt = encoder_pixel_format(format);
  encoder.sample_aspect_ratio = {1, 1};
  if (traits_of(format.codec).layout == PixelLayout::yuv420) {
    encoder.chroma_sample_location = AVCHROMA_LOC_CENTER;
  } else {
    encoder.field_order = AV_FIELD_PROGRESSIVE;  // the others say so in their own streams
  }
}

ClipFrame new_clip_frame(const ClipFormat& format, PixelSize drawn) {
  ClipFrame frame(allocated(av_frame_alloc()), Releaser<AVFrame, av_frame_free>());
  tag_frames(*frame, format, drawn);
  frame->format = encoder_pixel_format(format);
  if (av_frame_get_buffer(frame.get(), 0) < 0) throw std::bad_alloc();
  return frame;
}

ClipFrame to_clip_frame(const Image& image, const ClipFormat& format, Debanding debanding) {
  ClipFrame frame = new_clip_frame(format, image.size());
  const PixelLayout layout = format.layout();
  const auto fill_yuv = [&](const Image& pixels) {
    if (layout == PixelLayout::yuv420) return fill_yuv420(*frame, pixels);
    fill_deep_yuv(*frame, pixels.size(), [&pixels](int x, int y) { return pixels.at(x, y); });
  };
  if (layout == PixelLayout::bgra || layout == PixelLayout::rgba) {
    fill_rgb(*frame, image);
  } else if (format.transparency == Transparency::opaque) {
    fill_yuv(image);
    if (layout == PixelLayout::yuv420) deband(*frame, image, debanding);
  } else {
    Image colored = image;
    color_clear_pixels(colored);
    fill_yuv(colored);
  }
  return frame;
}

ClipFrame to_clip_frame(const FloatImage& image, const ClipFormat& format) {
  ClipFrame frame = new_clip_frame(format, image.size());
  Image bled;  // for the colour of clear pixels, which needs no depth
  if (format.transparency == Transparency::transparent) color_clear_pixels(bled = dithered_image(image));
  fill_deep_yuv(*frame, image.size(), [&](int x, int y) {
    const Color color = straight_color(image.at(x, y));
    if (color.a > 0 || bled.pixels().empty()) return color;
    const Pixel near = bled.at(x, y);
    return Color{near.r / 255.0, near.g / 255.0, near.b / 255.0, 0};
  });
  return frame;
}

}  // namespace fxreel
