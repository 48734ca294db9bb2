#include "media/media_index.hpp"

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/intreadwrite.h>
}

#include <algorithm>
#include <map>
#include <mutex>
#include <string_view>

#include "base/failure.hpp"
#include "base/handle.hpp"
#include "base/interrupt.hpp"
#include "media/ffmpeg_messages.hpp"
#include "media/media_input.hpp"
#include "media/video_indexer.hpp"

namespace fxreel {
namespace {

/// The file's default stream of a type, or else its first, among those that can be decoded.
AVStream* stream_to_play(const AVFormatContext& format, AVMediaType type, std::string& unsupported) {
  const auto is_default = [](const AVStream* one) {
    return (one->disposition & AV_DISPOSITION_DEFAULT) != 0;
  };
  AVStream* chosen = nullptr;
  for (AVStream* stream : std::span(format.streams, format.nb_streams)) {
    if (stream->codecpar->codec_type != type || (stream->disposition & AV_DISPOSITION_ATTACHED_PIC) != 0)
      continue;
    if (decoder_for(*stream) == nullptr) {
      unsupported = avcodec_get_name(stream->codecpar->codec_id);
    } else if (chosen == nullptr || (is_default(stream) && !is_default(chosen))) {
      chosen = stream;
    }
  }
  if (chosen != nullptr) unsupported.clear();
  return chosen;
}

bool is_container(const AVFormatContext& format, std::string_view name) {
  return std::string_view(format.iformat->name).starts_with(name);
}

/// The Matroska demuxer skips over damage, and tells of it only in the log.
bool tells_of_damage(std::string_view log) {
  for (const std::string_view words : {"ended prematurely", "EBML number", "containing master element"}) {
    if (log.find(words) != std::string_view::npos) return true;
  }
  return false;
}

/// Finds how long a stream sounds, without the encoder's padding at either end.
class SoundIndexer {
 public:
  SoundIndexer(const AVFormatContext& format, const AVStream& stream)
      : stream_(stream), durations_include_padding_(!is_container(format, "ogg")) {}

  void add(const AVPacket& packet) {
    const double tick = av_q2d(stream_.time_base);
    const double sample = 1.0 / std::max(1, stream_.codecpar->sample_rate);
    std::size_t bytes = 0;
    const std::uint8_t* skip = av_packet_get_side_data(&packet, AV_PKT_DATA_SKIP_SAMPLES, &bytes);
    const Seconds lead = sample * (bytes >= 8 ? AV_RL32(skip) : 0);
    const Seconds tail = sample * (bytes >= 8 && durations_include_padding_ ? AV_RL32(skip + 4) : 0);
    const Seconds start = packet.pts != AV_NOPTS_VALUE ? static_cast<double>(packet.pts) * tick : end_;
    if (packets_++ == 0) {
      start_ = start + std::max(lead, sample * stream_.codecpar->initial_padding);
      if (stream_.start_time != AV_NOPTS_VALUE)
        start_ = std::max(start_, static_cast<double>(stream_.start_time) * tick);
      end_ = start_;
    }
    if ((packet.flags & AV_PKT_FLAG_DISCARD) == 0)
      end_ = std::max(end_, start + static_cast<double>(packet.duration) * tick - tail);
  }

  std::optional<SoundIndex> finish(std::optional<Seconds> origin) const {
    const Seconds length = end_ - origin.value_or(start_);
    if (packets_ == 0 || length <= 0) return std::nullopt;
    return SoundIndex{stream_.index, packets_, origin, length};
  }

 private:
  const AVStream& stream_;
  bool durations_include_padding_;
  std::size_t packets_ = 0;
  Seconds start_ = 0;
  Seconds end_ = 0;
};

/// An MP4 file that is cut between two packets just stops, but its header still lists the rest.
bool lists_packets_past_the_end(const AVFormatContext& format) {
  if (!is_container(format, "mov")) return false;
  for (AVStream* stream : std::span(format.streams, format.nb_streams)) {
    const AVIndexEntry* last = avformat_index_get_entry(stream, avformat_index_get_entries_count(stream) - 1);
    if (stream->discard != AVDISCARD_ALL && last != nullptr && last->pos + last->size > avio_size(format.pb))
      return true;
  }
  return false;
}

/// Passes on each packet up to any damage, and tells whether there is none.
template <class Take>
bool read_all_packets(const MediaInput& input, const Take& take) {
  AVFormatContext& format = input.format();
  // A WAV file that was written to a pipe gives no length, so its last packet is always short.
  const bool is_open_ended = input.remarks().find("maximum wav data size") != std::string::npos;
  const Handle<AVPacket, av_packet_free> packet(allocated(av_packet_alloc()));
  for (;; av_packet_unref(packet.get())) {
    throw_if_interrupted();
    const FfmpegMessages messages;
    const int result = av_read_frame(&format, packet.get());
    if (tells_of_damage(messages.text())) return false;
    if (result == AVERROR_EOF) break;
    if (result < 0 || ((packet->flags & AV_PKT_FLAG_CORRUPT) != 0 && !is_open_ended)) return false;
    if (packet->size > 0 && !take(*packet)) return false;  // an empty one means that the last frame stays
  }
  return !tells_of_damage(input.remarks()) && !lists_packets_past_the_end(format);
}

/// MP3 and FLAC files just stop when they are cut, but their headers tell.
bool is_shorter_than_declared(const AVFormatContext& format, const SoundIndex& sound) {
  constexpr Seconds margin = 0.25;
  return (is_container(format, "mp3") || is_container(format, "flac")) &&
         format.duration_estimation_method == AVFMT_DURATION_FROM_STREAM &&
         sound.length + margin < static_cast<double>(format.duration) / AV_TIME_BASE;
}

MediaIndex read_index(const std::filesystem::path& path, Hash hash) {
  const MediaInput input(path);
  AVFormatContext& format = input.format();
  MediaIndex index{path, hash};
  AVStream* video_stream = stream_to_play(format, AVMEDIA_TYPE_VIDEO, index.unsupported_video);
  const AVStream* sound_stream = stream_to_play(format, AVMEDIA_TYPE_AUDIO, index.unsupported_sound);
  for (AVStream* stream : std::span(format.streams, format.nb_streams)) {
    if (stream != video_stream && stream != sound_stream) stream->discard = AVDISCARD_ALL;
  }
  std::optional<VideoIndexer> video;
  std::optional<SoundIndexer> sound;
  if (video_stream != nullptr) video.emplace(format, *video_stream);
  if (sound_stream != nullptr) sound.emplace(format, *sound_stream);
  index.is_damaged = !read_all_packets(input, [&](const AVPacket& packet) {
    if (sound && packet.stream_index == sound_stream->index) sound->add(packet);
    return !video || packet.stream_index != video_stream->index || video->add(packet);
  });

  if (video) index.video = video->finish(index.is_damaged ? Ending::broken : Ending::whole);
  if (sound) index.sound = sound->finish(index.video ? std::optional(video->origin()) : std::nullopt);
  if (index.sound && is_shorter_than_declared(format, *index.sound)) index.is_damaged = true;
  if (index.is_damaged && !index.video && !index.sound)
    throw Failure(Fault::input, "it is damaged or cut short at 0 s");
  return index;
}

}  // namespace

FrameNumber VideoIndex::frame_at(Seconds time) const {
  return std::max<FrameNumber>(0, std::ranges::upper_bound(times, time) - times.begin() - 1);
}

std::shared_ptr<const MediaIndex> index_media(const std::filesystem::path& path, Hash hash) {
  // A trailer cuts many layers and shots from one long recording.
  static std::mutex mutex;
  static std::map<std::pair<std::filesystem::path, Hash>, std::weak_ptr<const MediaIndex>> in_use;
  const std::scoped_lock lock(mutex);
  std::erase_if(in_use, [](const auto& entry) { return entry.second.expired(); });
  std::weak_ptr<const MediaIndex>& known = in_use[{path, hash}];
  std::shared_ptr<const MediaIndex> index = known.lock();
  if (!index) known = index = std::make_shared<const MediaIndex>(read_index(path, hash));
  return index;
}

}  // namespace fxreel
