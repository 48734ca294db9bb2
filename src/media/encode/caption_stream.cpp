#include "media/encode/caption_stream.hpp"

#include <unicode/uloc.h>
#include <cmath>

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
}

#include "base/failure.hpp"
#include "base/handle.hpp"
#include "base/text.hpp"

namespace fxreel {

namespace {

/// MPEG-4's timed text starts with a description of its style, which FFmpeg's encoder makes from an ASS
/// header.
void describe_timed_text(AVCodecParameters& parameters) {
  constexpr const char* header =
      "[Script Info]\nScriptType: v4.00+\nPlayResX: 384\nPlayResY: 288\n\n[V4+ Styles]\n"
      "Format: Name, Fontname, Fontsize, PrimaryColour, BackColour, Alignment\n"
      "Style: Default,Arial,16,&Hffffff,&H0,2\n";
  const AVCodec* codec = avcodec_find_encoder(AV_CODEC_ID_MOV_TEXT);
  const Handle<AVCodecContext, avcodec_free_context> encoder(allocated(avcodec_alloc_context3(codec)));
  encoder->subtitle_header = reinterpret_cast<std::uint8_t*>(allocated(av_strdup(header)));
  encoder->subtitle_header_size = static_cast<int>(std::string_view(header).size());
  encoder->time_base = {1, 1000};
  if (avcodec_open2(encoder.get(), codec, nullptr) < 0 ||
      avcodec_parameters_from_context(&parameters, encoder.get()) < 0)
    throw Failure(Fault::host, "this FFmpeg cannot write captions in MP4 or MOV");
}

}  // namespace

CaptionStream::CaptionStream(CaptionTrack track, CaptionCodec codec, AVFormatContext& container)
    : track_(std::move(track)), codec_(codec), stream_(allocated(avformat_new_stream(&container, nullptr))) {
  stream_->time_base = {1, 1000};
  stream_->codecpar->codec_type = AVMEDIA_TYPE_SUBTITLE;
  stream_->codecpar->codec_id = codec == CaptionCodec::subrip ? AV_CODEC_ID_SUBRIP : AV_CODEC_ID_WEBVTT;
  if (codec == CaptionCodec::timed_text) describe_timed_text(*stream_->codecpar);
  const std::string_view code = track_.language.empty() ? "" : uloc_getISO3Language(track_.language.c_str());
  if (!code.empty() && av_dict_set(&stream_->metadata, "language", code.data(), 0) < 0)
    throw std::bad_alloc();
}

std::string CaptionStream::payload_of(const std::string& text) const {
  if (codec_ == CaptionCodec::webvtt)
    return replace_all(replace_all(replace_all(text, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
  if (codec_ == CaptionCodec::subrip)
    return replace_all(text, "<", "<\u2060");  // SubRip has no escapes; this joiner breaks a tag
  const std::string kept = text.substr(0, 0xffff);
  return std::string{static_cast<char>(kept.size() >> 8U), static_cast<char>(kept.size() & 0xffU)} + kept;
}

void CaptionStream::write_until(Seconds time, const std::function<void(AVPacket&)>& take) {
  const auto ticks = [this](Seconds at) { return std::llround(at / av_q2d(stream_->time_base)); };
  for (; next_ < track_.captions.size() && track_.captions[next_].start <= time; ++next_) {
    const Caption& caption = track_.captions[next_];
    if (ticks(caption.end) <= ticks(caption.start)) continue;
    const std::string payload = payload_of(caption.text);
    const Handle<AVPacket, av_packet_free> packet(allocated(av_packet_alloc()));
    if (av_new_packet(packet.get(), static_cast<int>(payload.size())) < 0) throw std::bad_alloc();
    std::ranges::copy(payload, packet->data);
    packet->stream_index = stream_->index;
    packet->flags = AV_PKT_FLAG_KEY;
    packet->pts = packet->dts = ticks(caption.start);
    packet->duration = ticks(caption.end) - packet->pts;
    take(*packet);
  }
}

}  // namespace fxreel
