#include "media/footage/picture_probe.hpp"

extern "C" {
#include <libavformat/avformat.h>
#include <libavutil/pixdesc.h>
}
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/failure.hpp"
#include "base/limits.hpp"
#include "media/ffmpeg/ffmpeg_messages.hpp"
#include "media/ffmpeg/media_input.hpp"
#include "media/footage/deinterlacing.hpp"
#include "media/footage/video_indexer.hpp"

namespace fxreel {
namespace {

/// The bitstream filters that give a packet's sequence headers.
const char* header_filters_for(AVCodecID codec) {
  if (codec == AV_CODEC_ID_H264) return "h264_mp4toannexb,extract_extradata";
  return codec == AV_CODEC_ID_HEVC ? "hevc_mp4toannexb,extract_extradata" : "extract_extradata";
}

/// For codecs that describe each key frame in its own header.
std::string_view picture_header_in(std::string_view packet, AVCodecID codec) {
  const auto part = [packet](std::size_t start, std::size_t count) {
    return packet.substr(std::min(start, packet.size()), count);
  };
  switch (codec) {
    case AV_CODEC_ID_VP8: return part(6, 4);
    case AV_CODEC_ID_VP9: return part(1, 8);
    case AV_CODEC_ID_PRORES: return part(16, 10);
    case AV_CODEC_ID_DNXHD: return part(24, 4);
    case AV_CODEC_ID_PNG: return part(16, 10);
    case AV_CODEC_ID_MJPEG: return part(packet.find("\xFF\xC0"), 9);
    default: return {};
  }
}

Scan scan_of(AVFieldOrder order) {
  if (order == AV_FIELD_TT || order == AV_FIELD_TB) return Scan::top_first;
  return order == AV_FIELD_BB || order == AV_FIELD_BT ? Scan::bottom_first : Scan::progressive;
}

Vec2 pixel_shape_from(AVRational aspect) {
  return aspect.num > 0 && aspect.den > 0 ? PixelSize{aspect.num, aspect.den}.as_vector() : Vec2{1, 1};
}

bool has_alpha_channel(int pixel_format) {
  const AVPixFmtDescriptor* layout = av_pix_fmt_desc_get(static_cast<AVPixelFormat>(pixel_format));
  return layout == nullptr || (layout->flags & AV_PIX_FMT_FLAG_ALPHA) != 0;
}

}  // namespace

PictureProbe::PictureProbe(AVFormatContext& format, AVStream& stream, const std::optional<Aperture>& aperture)
    : format_(format), stream_(stream), aperture_(aperture), has_own_tags_(!is_container(format, "mpegts")) {
  const FfmpegMessages silence;
  AVBSFContext* filters = nullptr;
  if (av_bsf_list_parse_str(header_filters_for(stream.codecpar->codec_id), &filters) < 0) return;
  extractor_.reset(filters);
  // They refuse the codecs that have no such headers.
  if (avcodec_parameters_copy(filters->par_in, stream.codecpar) < 0 || av_bsf_init(filters) < 0)
    extractor_.reset();
}

void PictureProbe::add(const AVPacket& packet) {
  const std::size_t place = packets_++;
  const std::string_view headers = new_headers_in(packet);
  if (!headers.empty()) {
    headers_[place] = headers;
    signature_.reset();
  }
  // A broadcast may mix interlaced frames with others, whatever its key frames are.
  const AVCodecParserContext* parser = av_stream_get_parser(&stream_);
  if (parser != nullptr && scan_of(parser->field_order) != Scan::progressive) has_interlaced_frames_ = true;
  if ((packet.flags & AV_PKT_FLAG_KEY) == 0) return;

  const FfmpegMessages silence;
  std::string signature = signature_of(packet);
  if (signature_ && (signature.empty() || signature == *signature_)) return;
  signature_ = std::move(signature);
  const DecodedFrame frame = decode_alone(packet);
  if (!frame && !formats_.empty()) return;
  formats_[place] = format_of(frame.get());
  if (frame && !first_coded_shape_) first_coded_shape_ = pixel_shape_from(frame->sample_aspect_ratio);
}

void PictureProbe::describe(VideoIndex& index) const {
  for (auto next = formats_.begin(); next != formats_.end();) {
    const auto& [first_packet, picture] = *next++;
    const auto packet_at = [&index](std::size_t place) {
      return index.packets.begin() + static_cast<std::ptrdiff_t>(std::min(place, index.packets.size()));
    };
    const auto end = packet_at(next != formats_.end() ? next->first : packets_);
    const auto shown = std::find_if(packet_at(first_packet), end,
                                    [](const auto& packet) { return packet.frame != VideoIndex::hidden; });
    if (shown == end) continue;
    if (index.sections.empty()) {
      index.sections.push_back({0, picture});
    } else if (picture != index.sections.back().format && shown->frame > index.sections.back().first_frame) {
      index.sections.push_back({shown->frame, picture});
    }
  }
  if (index.sections.empty()) index.sections.push_back({0, format_of(nullptr)});
  index.headers = headers_;
  index.has_interlaced_frames =
      has_interlaced_frames_ ||
      std::ranges::any_of(index.sections, [](const auto& section) { return section.format.is_interlaced; });
}

std::string PictureProbe::signature_of(const AVPacket& packet) {
  if (!extractor_) {
    const std::string_view bytes(reinterpret_cast<const char*>(packet.data),
                                 static_cast<std::size_t>(packet.size));
    return std::string(picture_header_in(bytes, stream_.codecpar->codec_id));
  }
  const Handle<AVPacket, av_packet_free> copy(allocated(av_packet_clone(&packet)));
  std::string signature;
  if (av_bsf_send_packet(extractor_.get(), copy.get()) < 0) return signature;
  for (; av_bsf_receive_packet(extractor_.get(), copy.get()) >= 0; av_packet_unref(copy.get()))
    signature += new_headers_in(*copy);
  return signature;
}

DecodedFrame PictureProbe::decode_alone(const AVPacket& packet) const {
  const Decoder decoder =
      new_decoder(stream_, headers_.empty() ? "" : std::string_view(headers_.rbegin()->second));
  decoder->flags2 |= AV_CODEC_FLAG2_SHOW_ALL;
  decoder->skip_loop_filter = AVDISCARD_ALL;
  if (!has_own_tags_) {
    decoder->color_primaries = AVCOL_PRI_UNSPECIFIED;
    decoder->color_trc = AVCOL_TRC_UNSPECIFIED;
    decoder->colorspace = AVCOL_SPC_UNSPECIFIED;
    decoder->color_range = AVCOL_RANGE_UNSPECIFIED;
    decoder->sample_aspect_ratio = {0, 1};
  }
  const Handle<AVPacket, av_packet_free> copy(allocated(av_packet_clone(&packet)));
  copy->flags = AV_PKT_FLAG_KEY;
  if (avcodec_open2(decoder.get(), nullptr, nullptr) < 0 ||
      avcodec_send_packet(decoder.get(), copy.get()) < 0)
    return nullptr;
  DecodedFrame frame(allocated(av_frame_alloc()));
  int result = avcodec_receive_frame(decoder.get(), frame.get());
  if (result == AVERROR(EAGAIN) && avcodec_send_packet(decoder.get(), nullptr) >= 0)
    result = avcodec_receive_frame(decoder.get(), frame.get());
  return result >= 0 ? std::move(frame) : nullptr;
}

PictureFormat PictureProbe::format_of(const AVFrame* frame) const {
  const AVCodecParameters& codec = *stream_.codecpar;
  PictureFormat picture{.stored = {codec.width, codec.height},
                        .coding = {codec.color_primaries, codec.color_trc},
                        .matrix = codec.color_space,
                        .range = codec.color_range,
                        .declared_scan = declared_scan()};
  if (frame != nullptr) {
    picture.stored = {frame->width, frame->height};
    if (frame->color_primaries > 0 && (frame->color_primaries != AVCOL_PRI_UNSPECIFIED || !has_own_tags_))
      picture.coding.primaries = frame->color_primaries;
    if (frame->color_trc > 0 && (frame->color_trc != AVCOL_TRC_UNSPECIFIED || !has_own_tags_))
      picture.coding.transfer = frame->color_trc;
    picture.matrix = frame->colorspace;
    picture.range = frame->color_range;
    if (scan_of(*frame) != Scan::progressive) {
      picture.is_interlaced = true;
      picture.declared_scan = Scan::progressive;
    }
  }
  if (picture.declared_scan != Scan::progressive) picture.is_interlaced = true;
  picture.may_be_transparent = has_alpha_channel(frame != nullptr ? frame->format : codec.format) ||
                               av_dict_get(stream_.metadata, "alpha_mode", nullptr, 0) != nullptr;
  find_shape(picture, pixel_shape_of(frame));
  return picture;
}

/// The container's word holds for the first pictures, and for those that are coded like them.
Vec2 PictureProbe::pixel_shape_of(const AVFrame* frame) const {
  if (frame != nullptr) {
    const Vec2 coded = pixel_shape_from(frame->sample_aspect_ratio);
    if (!has_own_tags_ || coded != first_coded_shape_.value_or(coded)) return coded;
  }
  return pixel_shape_from(av_guess_sample_aspect_ratio(&format_, &stream_, nullptr));
}

/// For MPEG-2, FFmpeg's field order is only a guess from the first frames, which film on a disc misleads.
Scan PictureProbe::declared_scan() const {
  if (!has_own_tags_ || !formats_.empty() || stream_.codecpar->codec_id == AV_CODEC_ID_MPEG2VIDEO)
    return Scan::progressive;
  return scan_of(stream_.codecpar->field_order);
}

void PictureProbe::find_shape(PictureFormat& picture, Vec2 pixel_shape) const {
  const PixelSize stored = picture.stored;
  if (stored.width <= 0 || stored.height <= 0) throw Failure(Fault::input, "it is damaged at 0 s");
  if (stored.area() > static_cast<std::size_t>(limits::image_pixels))
    throw Failure(Fault::input, fmt::format("it is too large; the limit is {} pixels", limits::image_pixels));
  picture.pixels = stored;
  if (aperture_ && aperture_->whole == stored && aperture_->crops()) {
    picture.aperture = aperture_;
    picture.pixels = aperture_->size;
    // FFmpeg takes the shown size for that of the whole picture. So do some programs that write it.
    const Vec2 shown = aperture_->shown_size.value_or(stored.as_vector());
    if (std::abs(shown.x * stored.height / (shown.y * stored.width) - 1) > 1e-6)
      pixel_shape = {shown.x * picture.pixels.height, shown.y * picture.pixels.width};
  }
  picture.shown_size = {picture.pixels.width * pixel_shape.x / pixel_shape.y,
                        static_cast<double>(picture.pixels.height)};
  if (orientation_code_of(stream_) >= 5) {
    std::swap(picture.pixels.width, picture.pixels.height);
    std::swap(picture.shown_size.x, picture.shown_size.y);
  }
}

}  // namespace fxreel
