#include "media/footage/media_index.hpp"

extern "C" {
#include <libavformat/avformat.h>
}

#include <algorithm>
#include <mutex>

#include "base/failure.hpp"
#include "base/job_context.hpp"
#include "media/ffmpeg/ffmpeg_messages.hpp"
#include "media/ffmpeg/media_input.hpp"
#include "media/footage/container_faults.hpp"
#include "media/footage/matroska_elements.hpp"
#include "media/footage/movie_boxes.hpp"
#include "media/footage/sound_indexer.hpp"
#include "media/footage/video_indexer.hpp"

namespace fxreel {
namespace {

std::vector<AVStream*> streams_of_type(const AVFormatContext& format, AVMediaType type) {
  std::vector<AVStream*> streams;
  for (AVStream* stream : std::span(format.streams, format.nb_streams)) {
    if (stream->codecpar->codec_type == type && (stream->disposition & AV_DISPOSITION_ATTACHED_PIC) == 0)
      streams.push_back(stream);
  }
  return streams;
}

/// The place of the default stream, or else of the first, among those that can be decoded if any can.
std::size_t stream_to_play(const std::vector<AVStream*>& streams) {
  const auto rank = [](const AVStream* stream) {
    return std::pair(decoder_for(*stream) != nullptr, (stream->disposition & AV_DISPOSITION_DEFAULT) != 0);
  };
  return static_cast<std::size_t>(std::ranges::max_element(streams, {}, rank) - streams.begin());
}

/// MP3 and FLAC files just stop when they are cut, but their headers tell.
bool is_shorter_than_declared(const AVFormatContext& format, Seconds length) {
  constexpr Seconds margin = 0.25;
  return (is_container(format, "mp3") || is_container(format, "flac")) &&
         format.duration_estimation_method == AVFMT_DURATION_FROM_STREAM &&
         length + margin < static_cast<double>(format.duration) / AV_TIME_BASE;
}

class MediaIndexer {
 public:
  MediaIndexer(const std::filesystem::path& path, const FileVersion& version)
      : input_(path, version), format_(input_.format()), index_{path, version} {
    if (is_container(format_, "matroska")) elements_ = read_matroska_elements(path);
    for (AVStream* stream : std::span(format_.streams, format_.nb_streams)) stream->discard = AVDISCARD_ALL;
    choose_video();
    const std::vector<AVStream*> sounds = streams_of_type(format_, AVMEDIA_TYPE_AUDIO);
    index_.default_sound = stream_to_play(sounds);
    for (AVStream* stream : sounds) {
      stream->discard = AVDISCARD_DEFAULT;
      sounds_.try_emplace(stream->index, format_, *stream, sounds.size() > 1);
    }
  }

  MediaIndex read() {
    const Ending ending = read_packets();
    input_.confirm_version();
    if (video_) index_.video = video_->finish(ending);
    Seconds longest_sound = 0;
    for (const auto& [stream, sound] : sounds_) {
      index_.sounds.push_back(index_.video ? sound.finish(video_->origin(), video_->splices())
                                           : sound.finish(std::nullopt, {}));
      longest_sound = std::max(longest_sound, index_.sounds.back().length);
    }
    index_.is_damaged = ending != Ending::whole || is_shorter_than_declared(format_, longest_sound);
    if (index_.is_damaged && !index_.video && longest_sound == 0)
      throw Failure(Fault::input, "it is damaged or cut short at 0 s");
    return std::move(index_);
  }

 private:
  void choose_video() {
    const std::vector<AVStream*> streams = streams_of_type(format_, AVMEDIA_TYPE_VIDEO);
    if (streams.empty()) return;
    const std::size_t place = stream_to_play(streams);
    AVStream& stream = *streams[place];
    if (decoder_for(stream) == nullptr) {
      index_.unsupported_video = avcodec_get_name(stream.codecpar->codec_id);
      return;
    }
    std::optional<Aperture> aperture;
    if (place < elements_.apertures.size()) aperture = elements_.apertures[place];
    if (is_container(format_, "mov")) {
      const MovieBoxes boxes = read_movie_boxes(index_.path);
      if (const auto found = boxes.apertures.find(stream.id); found != boxes.apertures.end())
        aperture = found->second;
    }
    stream.discard = AVDISCARD_DEFAULT;
    video_stream_ = stream.index;
    video_.emplace(format_, stream, aperture);
  }

  /// Up to any damage.
  Ending read_packets() {
    ContainerFaults faults(index_.path, format_, elements_.broken_at);
    const Handle<AVPacket, av_packet_free> packet(allocated(av_packet_alloc()));
    const FfmpegMessages silence;
    for (;; av_packet_unref(packet.get())) {
      throw_if_stopped();
      const int result = input_.read_packet(*packet);
      if (result == AVERROR_EOF) return faults.ending();
      if (result < 0 || !faults.admits(*packet)) return Ending::broken;
      if (packet->size == 0) continue;  // the last frame stays
      if (packet->stream_index == video_stream_) video_->add(*packet);
      if (const auto sound = sounds_.find(packet->stream_index); sound != sounds_.end())
        sound->second.add(*packet);
    }
  }

  MediaInput input_;
  AVFormatContext& format_;
  MediaIndex index_;
  MatroskaElements elements_;
  std::optional<int> video_stream_;
  std::optional<VideoIndexer> video_;
  std::map<int, SoundIndexer> sounds_;  // by stream
};

}  // namespace

FrameNumber VideoIndex::frame_at(Seconds time) const {
  return std::max<FrameNumber>(0, std::ranges::upper_bound(times, time) - times.begin() - 1);
}

VideoField VideoIndex::field_at(Seconds time) const {
  const FrameNumber frame = frame_at(time);
  if (!format_of(frame).is_interlaced) return VideoField::first;
  const auto next = static_cast<std::size_t>(frame) + 1;
  const Seconds middle = (times[next - 1] + (next < times.size() ? times[next] : length)) / 2;
  return time < middle ? VideoField::first : VideoField::second;
}

const PictureFormat& VideoIndex::format_of(FrameNumber frame) const {
  return std::ranges::upper_bound(sections, frame, {}, &Section::first_frame)[-1].format;
}

std::shared_ptr<const MediaIndex> index_media(const std::filesystem::path& path, const FileVersion& version) {
  // A trailer cuts many layers and shots from one long recording.
  static std::mutex mutex;
  static std::map<std::pair<std::filesystem::path, Hash>, std::weak_ptr<const MediaIndex>> in_use;
  const std::scoped_lock lock(mutex);
  std::erase_if(in_use, [](const auto& entry) { return entry.second.expired(); });
  std::weak_ptr<const MediaIndex>& known = in_use[{path, version.hash}];
  std::shared_ptr<const MediaIndex> index = known.lock();
  if (!index) known = index = std::make_shared<const MediaIndex>(MediaIndexer(path, version).read());
  return index;
}

}  // namespace fxreel
