#include "media/footage/clip_facts.hpp"

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
}
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

#include "base/failure.hpp"
#include "base/handle.hpp"
#include "base/job_context.hpp"
#include "base/text.hpp"
#include "media/ffmpeg/ffmpeg_messages.hpp"
#include "media/ffmpeg/media_input.hpp"
#include "media/footage/movie_boxes.hpp"
#include "media/footage/video_indexer.hpp"

namespace fxreel {
namespace {

/// What a track's packets tell. They come in the order of decoding, so a B-frame is one that shows earlier
/// than a frame before it.
struct PacketTally {
  void add(const AVPacket& packet) {
    const bool key = (packet.flags & AV_PKT_FLAG_KEY) != 0;
    gop = key ? 1 : gop + 1;
    longest_gop = std::max(longest_gop, gop);
    bytes += packet.size;
    ++count;
    if (packet.pts == AV_NOPTS_VALUE) return;
    const auto time = static_cast<double>(packet.pts);
    if (key) last_key = time;
    if (time < last_key) closed_gops = false;
    b_frames = time < latest ? b_frames + 1 : 0;
    most_b_frames = std::max(most_b_frames, b_frames);
    earliest = std::min(earliest, time);
    latest = std::max(latest, time);
  }

  std::int64_t count = 0;
  std::int64_t bytes = 0;
  double earliest = HUGE_VAL;  // ticks
  double latest = -HUGE_VAL;
  double last_key = -HUGE_VAL;
  int gop = 0;
  int longest_gop = 0;
  int b_frames = 0;
  int most_b_frames = 0;
  bool closed_gops = true;
};

std::vector<PacketTally> tally_packets(AVFormatContext& format, ClipFacts& facts) {
  std::vector<PacketTally> tallies(format.nb_streams);
  const Handle<AVPacket, av_packet_free> packet(allocated(av_packet_alloc()));
  Seconds reached = 0;
  int result = 0;
  while ((result = av_read_frame(&format, packet.get())) >= 0 && (packet->flags & AV_PKT_FLAG_CORRUPT) == 0) {
    throw_if_stopped();
    if (const auto index = static_cast<std::size_t>(packet->stream_index); index < tallies.size()) {
      tallies[index].add(*packet);
      reached = std::max(reached, tallies[index].latest * av_q2d(format.streams[index]->time_base));
    }
    av_packet_unref(packet.get());
  }
  if (result != AVERROR_EOF) facts.damage = fmt::format("damaged or cut short at {:.2f} s", reached);
  return tallies;
}

bool is_on_its_side(const AVStream& stream) { return orientation_code_of(stream) >= 5; }

double frame_rate_of(const AVStream& stream, const PacketTally& tally) {
  const auto frames = static_cast<double>(tally.count);
  if (stream.avg_frame_rate.den <= 0) {
    const Seconds span = (tally.latest - tally.earliest) * av_q2d(stream.time_base);
    return span > 0 ? (frames - 1) / span : 0;
  }
  // A recording that was once Matroska has its stamps in whole milliseconds, which makes 60 fps 60.008.
  constexpr Seconds rounding = 0.002;
  const double mean = av_q2d(stream.avg_frame_rate);
  const double steady = av_q2d(stream.r_frame_rate);
  return mean > 0 && steady > 0 && std::abs(frames / mean - frames / steady) < rounding ? steady : mean;
}

VideoFacts video_facts_of(const AVStream& stream, const PacketTally& tally) {
  const AVCodecParameters& codec = *stream.codecpar;
  const char* profile = avcodec_profile_name(codec.codec_id, codec.profile);
  const AVRational aspect =
      stream.sample_aspect_ratio.num != 0 ? stream.sample_aspect_ratio : codec.sample_aspect_ratio;
  VideoFacts video{.codec = avcodec_get_name(codec.codec_id),
                   .profile = profile != nullptr ? profile : "unknown",
                   .level = std::max(codec.level, 0) / 10.0,
                   .size = {codec.width, codec.height},
                   .square_pixels = aspect.num == 0 || aspect.num == aspect.den,
                   .progressive = codec.field_order <= AV_FIELD_PROGRESSIVE,
                   .bt709 = codec.color_space == AVCOL_SPC_BT709 &&
                            codec.color_primaries == AVCOL_PRI_BT709 && codec.color_trc == AVCOL_TRC_BT709,
                   .fps = frame_rate_of(stream, tally),
                   .longest_gop = tally.longest_gop,
                   .most_b_frames = tally.most_b_frames,
                   .closed_gops = tally.closed_gops};
  if (is_on_its_side(stream)) std::swap(video.size.width, video.size.height);
  if (tally.count > 0)
    video.bit_rate = 8 * static_cast<double>(tally.bytes) / static_cast<double>(tally.count) * video.fps;
  return video;
}

void add_track_facts(const AVStream& stream, const PacketTally& tally, ClipFacts& facts) {
  const AVCodecParameters& codec = *stream.codecpar;
  if (codec.codec_type == AVMEDIA_TYPE_AUDIO) {
    facts.sounds.push_back(
        {avcodec_get_name(codec.codec_id), codec.ch_layout.nb_channels, codec.sample_rate});
  } else if (codec.codec_type == AVMEDIA_TYPE_VIDEO &&
             (stream.disposition & AV_DISPOSITION_ATTACHED_PIC) == 0) {
    facts.videos.push_back(video_facts_of(stream, tally));
  } else {
    return;
  }
  facts.length = std::max(facts.length, static_cast<double>(stream.duration) * av_q2d(stream.time_base));
  // FFmpeg's word for an MP4 track that is enabled.
  if ((stream.disposition & AV_DISPOSITION_DEFAULT) == 0) facts.all_enabled = false;
}

ClipFacts facts_of_local_file(const std::filesystem::path& path) {
  const FfmpegMessages silenced;
  const MediaInput input(path);
  AVFormatContext& format = input.format();
  ClipFacts facts{.container = std::string(split(format.iformat->name, ',').front()),
                  .bytes = static_cast<std::uintmax_t>(std::max<std::int64_t>(0, avio_size(format.pb))),
                  .length = std::max(0.0, static_cast<double>(format.duration) / AV_TIME_BASE)};
  const std::vector<PacketTally> tallies = tally_packets(format, facts);
  for (std::size_t i = 0; i < tallies.size(); ++i) add_track_facts(*format.streams[i], tallies[i], facts);
  if (facts.container != "mov") {
    facts.all_enabled = true;  // only MP4 and QuickTime can disable a track
    return facts;
  }
  const AVDictionaryEntry* brand = av_dict_get(format.metadata, "major_brand", nullptr, 0);
  if (brand != nullptr && !std::string_view(brand->value).starts_with("qt")) facts.container = "mp4";
  const MovieBoxes boxes = read_movie_boxes(path);
  facts.index_first = boxes.index_first;
  facts.edit_lists = boxes.edit_lists;
  if (boxes.cut_short && !facts.damage) facts.damage = "cut short";
  return facts;
}

}  // namespace

ClipFacts read_clip_facts(const std::filesystem::path& path) {
  try {
    return facts_of_local_file(path);
  } catch (const Failure& failure) {
    throw Failure(failure.fault(), fmt::format("cannot read {}: {}", path.string(), failure.what()));
  }
}

}  // namespace fxreel
