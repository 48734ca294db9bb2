#include "media/image/ffmpeg_still.hpp"

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavutil/pixdesc.h>
}
#include <fmt/format.h>

#include <cstring>

#include "base/handle.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "media/ffmpeg/ffmpeg_messages.hpp"
#include "media/ffmpeg/frame_pixels.hpp"

namespace fxreel {
namespace {

const AVPixFmtDescriptor& still_layout(const AVFrame& frame) {
  return *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
}

/// For grey or RGB in 16 bits.
void read_deep_row(const AVFrame& frame, int y, std::span<StoredPixel> row) {
  const AVPixFmtDescriptor& layout = still_layout(frame);
  std::array<const std::uint8_t*, 4> planes{frame.data[0], frame.data[1], frame.data[2], frame.data[3]};
  std::vector<std::uint16_t> levels(row.size());
  for (std::size_t component = 0; component < layout.nb_components; ++component) {
    av_read_image_line(levels.data(), planes.data(), frame.linesize, &layout, 0, y,
                       static_cast<int>(component), frame.width, 0);
    const bool is_alpha =
        (layout.flags & AV_PIX_FMT_FLAG_ALPHA) != 0 && component + 1 == layout.nb_components;
    for (std::size_t x = 0; x < row.size(); ++x)
      (is_alpha ? row[x].alpha : row[x].color[component]) = levels[x];
  }
}

}  // namespace

FfmpegStill::FfmpegStill(const char* decoder, std::string_view format, std::string_view bytes)
    : frame_(Handle<AVFrame, av_frame_free>(allocated(av_frame_alloc()))) {
  const FfmpegMessages messages;
  const AVCodec* codec = avcodec_find_decoder_by_name(decoder);
  if (codec == nullptr) refuse_image(fmt::format("this host's FFmpeg cannot read {}", format));
  const Handle<AVCodecContext, avcodec_free_context> context(allocated(avcodec_alloc_context3(codec)));
  context->err_recognition = AV_EF_EXPLODE | AV_EF_CRCCHECK;
  context->max_pixels = limits::image_pixels;
  context->flags |= AV_CODEC_FLAG_BITEXACT;
  const Handle<AVPacket, av_packet_free> packet(allocated(av_packet_alloc()));
  const auto check = [&](int result) {
    if (result < 0) refuse_damaged_image(format, messages.explain(result));
  };
  check(avcodec_open2(context.get(), codec, nullptr));
  check(av_new_packet(packet.get(), static_cast<int>(bytes.size())));
  std::memcpy(packet->data, bytes.data(), bytes.size());
  check(avcodec_send_packet(context.get(), packet.get()));
  check(avcodec_receive_frame(context.get(), frame_.get()));
}

std::string_view FfmpegStill::icc_profile() const {
  const AVFrameSideData* profile = av_frame_get_side_data(frame_.get(), AV_FRAME_DATA_ICC_PROFILE);
  if (profile == nullptr) return {};
  return {reinterpret_cast<const char*>(profile->data), profile->size};
}

ColorModel FfmpegStill::model() const {
  const bool grey = frame_->format != AV_PIX_FMT_PAL8 && still_layout(*frame_).nb_components <= 2;
  return grey ? ColorModel::grey : ColorModel::rgb;
}

Image FfmpegStill::code_values() const { return pixels_of(*frame_); }

DecodedImage FfmpegStill::to_srgb(const ColorTags& tags, ImageUse use) const {
  const ImageColors colors(model(), tags, use);
  const AVPixFmtDescriptor& layout = still_layout(*frame_);
  const bool is_deep = layout.comp[0].depth == 16 &&
                       (model() == ColorModel::grey || (layout.flags & AV_PIX_FMT_FLAG_RGB) != 0);
  if (!is_deep || !colors.is_tagged()) return colors.to_srgb(code_values());
  return colors.to_srgb({frame_->width, frame_->height},
                        [this](int y, std::span<StoredPixel> row) { read_deep_row(*frame_, y, row); });
}

int FfmpegStill::orientation() const {
  const AVDictionaryEntry* exif = av_dict_get(frame_->metadata, "Orientation", nullptr, 0);
  return static_cast<int>(exif != nullptr ? parse_integer(exif->value).value_or(1) : 1);
}

}  // namespace fxreel
