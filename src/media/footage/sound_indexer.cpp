#include "media/footage/sound_indexer.hpp"

extern "C" {
#include <libavformat/avformat.h>
#include <libavutil/intreadwrite.h>
}
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

#include "media/ffmpeg/ffmpeg_messages.hpp"
#include "media/ffmpeg/media_input.hpp"
#include "media/footage/stereo_fold.hpp"

namespace fxreel {
namespace {

std::string_view content_of(const AVPacket& packet) {
  return {reinterpret_cast<const char*>(packet.data), static_cast<std::size_t>(packet.size)};
}

/// Of the ID3 and APE tags that an MP3 packet starts with, which may go on past its end.
std::int64_t length_of_tags(std::string_view bytes) {
  std::size_t length = 0;
  constexpr std::size_t longest_head = 16;
  while (length + longest_head <= bytes.size()) {
    const std::string_view tag = bytes.substr(length);
    if (tag.starts_with("TAG")) {
      length += 128;
    } else if (tag.starts_with("APETAGEX")) {
      length += 32 + std::size_t{AV_RL32(tag.data() + 12)};
    } else if (tag.starts_with("ID3")) {
      std::size_t size = 0;
      for (const char digit : tag.substr(6, 4)) size = size * 128 + static_cast<std::uint8_t>(digit) % 128;
      length += 10 + size;
    } else {
      break;
    }
  }
  return static_cast<std::int64_t>(length);
}

template <class Sample>
bool is_audible(const AVFrame& frame, double silence, double full_scale) {
  constexpr double faintest = 1e-4;  // 80 dB down
  const bool is_planar = av_sample_fmt_is_planar(static_cast<AVSampleFormat>(frame.format)) != 0;
  const int channels = frame.ch_layout.nb_channels;
  const auto count =
      static_cast<std::size_t>(frame.nb_samples) * static_cast<std::size_t>(is_planar ? 1 : channels);
  for (int plane = 0; plane < (is_planar ? channels : 1); ++plane) {
    for (const Sample sample :
         std::span(reinterpret_cast<const Sample*>(frame.extended_data[plane]), count)) {
      if (std::abs(static_cast<double>(sample) - silence) > faintest * full_scale) return true;
    }
  }
  return false;
}

bool is_audible(const AVFrame& frame) {
  switch (av_get_packed_sample_fmt(static_cast<AVSampleFormat>(frame.format))) {
    case AV_SAMPLE_FMT_U8: return is_audible<std::uint8_t>(frame, 0x80, 0x80);
    case AV_SAMPLE_FMT_S16: return is_audible<std::int16_t>(frame, 0, 0x8000);
    case AV_SAMPLE_FMT_S32: return is_audible<std::int32_t>(frame, 0, 0x8000'0000);
    case AV_SAMPLE_FMT_FLT: return is_audible<float>(frame, 0, 1);
    case AV_SAMPLE_FMT_DBL: return is_audible<double>(frame, 0, 1);
    default: return true;
  }
}

/// The splice of the pictures that lies beside a break in the sound, if the two start at about one time.
const Splice* splice_beside(std::span<const Splice> splices, std::int64_t position, Seconds start) {
  constexpr Seconds about = 1;
  auto nearest = std::ranges::lower_bound(splices, position, {}, &Splice::position);
  if (nearest == splices.end() ||
      (nearest != splices.begin() && position - nearest[-1].position < nearest->position - position))
    --nearest;
  return std::abs(nearest->start - start) < about ? &*nearest : nullptr;
}

}  // namespace

TagSkipper::TagSkipper(const AVStream& stream) : codec_(stream.codecpar->codec_id) {}

bool TagSkipper::holds_sound(const AVPacket& packet) {
  const std::string_view bytes = content_of(packet);
  if (codec_ == AV_CODEC_ID_OPUS) return !bytes.starts_with("OpusHead") && !bytes.starts_with("OpusTags");
  if (codec_ != AV_CODEC_ID_MP3 && codec_ != AV_CODEC_ID_MP2) return true;
  if (tag_bytes_left_ <= 0) tag_bytes_left_ = length_of_tags(bytes);
  if (tag_bytes_left_ <= 0) return true;
  tag_bytes_left_ -= packet.size;
  return false;
}

SoundIndexer::SoundIndexer(const AVFormatContext& format, const AVStream& stream, bool listens)
    : stream_(stream),
      durations_include_padding_(!is_container(format, "ogg")),
      longest_gap_(longest_gap_in(format)),
      tags_(stream),
      index_{.stream = stream.index} {
  if (const AVDictionaryEntry* title = av_dict_get(stream.metadata, "title", nullptr, 0))
    index_.title = title->value;
  const char* codec = avcodec_get_name(stream.codecpar->codec_id);
  const int channels = stream.codecpar->ch_layout.nb_channels;
  if (decoder_for(stream) == nullptr) {
    index_.unsupported = codec;
  } else if (channels > most_sound_channels) {
    index_.unsupported = fmt::format("{} with over {} channels", codec, most_sound_channels);
  } else if (listens) {
    const FfmpegMessages silence;
    listener_ = new_decoder(stream);
    if (avcodec_open2(listener_.get(), nullptr, nullptr) < 0) listener_.reset();
  }
}

void SoundIndexer::add(const AVPacket& packet) {
  if (!tags_.holds_sound(packet)) return;
  if (listener_) listen_to(packet);
  if (packet.pos >= 0) position_ = packet.pos;
  const double tick = av_q2d(stream_.time_base);
  const double sample = 1.0 / std::max(1, stream_.codecpar->sample_rate);
  std::size_t bytes = 0;
  const std::uint8_t* skip = av_packet_get_side_data(&packet, AV_PKT_DATA_SKIP_SAMPLES, &bytes);
  const Seconds lead = sample * (bytes >= 8 ? AV_RL32(skip) : 0);
  const Seconds length = static_cast<double>(packet.duration) * tick;
  Seconds tail = sample * (bytes >= 8 && durations_include_padding_ ? AV_RL32(skip + 4) : 0);
  // Newer FFmpeg leaves the padding out of a last packet's duration, which it then makes up to a whole one's.
  if (std::abs(length + tail - std::exchange(last_length_, length)) <= tick) tail = 0;
  const Seconds expected = stretches_.empty() ? 0 : stretches_.back().end;
  const Seconds start = packet.pts != AV_NOPTS_VALUE ? static_cast<double>(packet.pts) * tick : expected;
  const bool plays = (packet.flags & AV_PKT_FLAG_DISCARD) == 0;
  if (stretches_.empty()) {
    Seconds first = start + std::max(lead, sample * stream_.codecpar->initial_padding);
    if (stream_.start_time != AV_NOPTS_VALUE)
      first = std::max(first, static_cast<double>(stream_.start_time) * tick);
    stretches_.push_back({0, position_, first, first});
  } else if (const bool has_begun = expected > stretches_.back().start;
             plays && has_begun && (start < expected - stamp_jitter || start > expected + longest_gap_)) {
    stretches_.push_back({index_.packets, position_, start, start});
  }
  ++index_.packets;
  Seconds& end = stretches_.back().end;
  if (plays) end = std::max(end, start + length - tail);
}

void SoundIndexer::listen_to(const AVPacket& packet) {
  // Encoders write silence as the same packet over and over.
  repeats_ = content_of(packet) == last_heard_ ? repeats_ + 1 : 0;
  if (repeats_ > 2) return;
  last_heard_ = content_of(packet);
  const FfmpegMessages silence;
  const DecodedFrame frame(allocated(av_frame_alloc()));
  if (avcodec_send_packet(listener_.get(), &packet) < 0) return;
  while (avcodec_receive_frame(listener_.get(), frame.get()) >= 0) {
    if (is_audible(*frame)) return listener_.reset();
  }
}

SoundIndex SoundIndexer::finish(std::optional<Seconds> origin, std::span<const Splice> splices) const {
  SoundIndex index = index_;
  index.origin = origin;
  index.is_silent = listener_ != nullptr || stretches_.empty();
  if (stretches_.empty()) return index;
  // Sound goes where its pictures go. Without any, it is played straight through.
  Seconds shift = 0;
  Seconds end = stretches_.front().end;
  for (const Stretch& stretch : std::span(stretches_).subspan(1)) {
    constexpr Seconds rounding = 0.1;  // Ogg's stamps are no finer than its longest packets
    if (splices.empty()) {
      if (std::abs(stretch.start + shift - end) > rounding) shift = end - stretch.start;
    } else if (const Splice* splice = splice_beside(splices, stretch.position, stretch.start)) {
      shift = splice->shift;
    }
    index.shifts[stretch.packet] = shift;
    end = std::max(end, stretch.end + shift);
  }
  index.length = std::max(0.0, end - origin.value_or(stretches_.front().start));
  return index;
}

}  // namespace fxreel
