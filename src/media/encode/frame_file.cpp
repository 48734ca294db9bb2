#include "media/encode/frame_file.hpp"

extern "C" {
#include <libavcodec/avcodec.h>
}

#include <cstring>
#include <utility>

#include "base/failure.hpp"
#include "base/handle.hpp"
#include "base/limits.hpp"
#include "media/encode/exr.hpp"
#include "media/ffmpeg/ffmpeg_messages.hpp"
#include "media/image/png_chunks.hpp"

namespace fxreel {
namespace {

bool is_exr(std::string_view bytes) { return bytes.starts_with("\x76\x2F\x31\x01"); }

/// RGB or RGBA of 16 bits, by the header of a whole PNG.
bool is_deep_png(std::string_view png) { return png[24] == 16 && (png[25] == 2 || png[25] == 6); }

FloatImage decode_deep_png(std::string_view png) {
  const FfmpegMessages silenced;
  const Handle<AVCodecContext, avcodec_free_context> decoder(
      allocated(avcodec_alloc_context3(avcodec_find_decoder(AV_CODEC_ID_PNG))));
  decoder->max_pixels = limits::image_pixels;
  const Handle<AVPacket, av_packet_free> packet(allocated(av_packet_alloc()));
  const Handle<AVFrame, av_frame_free> frame(allocated(av_frame_alloc()));
  if (av_new_packet(packet.get(), static_cast<int>(png.size())) < 0) throw std::bad_alloc();
  std::memcpy(packet->data, png.data(), png.size());
  if (avcodec_open2(decoder.get(), nullptr, nullptr) < 0 ||
      avcodec_send_packet(decoder.get(), packet.get()) < 0 ||
      avcodec_receive_frame(decoder.get(), frame.get()) < 0)
    throw Failure(Fault::input, "it is damaged or cut short");
  const bool has_alpha = frame->format == AV_PIX_FMT_RGBA64BE;
  if (!has_alpha && frame->format != AV_PIX_FMT_RGB48BE)
    throw Failure(Fault::input, "it does not have the 16 bits of the other frames");

  FloatImage image({frame->width, frame->height});
  auto pixel = image.pixels().begin();
  for (int y = 0; y < frame->height; ++y) {
    const std::uint8_t* sample = frame->data[0] + std::ptrdiff_t{y} * frame->linesize[0];
    const auto next = [&sample] {
      const std::uint8_t* high = std::exchange(sample, sample + 2);
      return (256 * high[0] + high[1]) / 65'535.0;
    };
    for (int x = 0; x < frame->width; ++x)
      *pixel++ = Color{next(), next(), next(), has_alpha ? next() : 1}.premultiplied();
  }
  return image;
}

}  // namespace

std::optional<FrameFacts> frame_facts(std::string_view bytes) {
  if (is_exr(bytes)) return exr_facts(bytes);
  const std::optional<PngFacts> png = png_facts(bytes);
  if (!png) return std::nullopt;
  return FrameFacts{png->size, png->transparency,
                    is_deep_png(bytes) ? FrameFormat::deep_png : FrameFormat::png};
}

FloatImage decode_deep_frame(std::string_view bytes) {
  return is_exr(bytes) ? decode_exr(bytes) : decode_deep_png(bytes);
}

}  // namespace fxreel
