#include "media/footage/video_indexer.hpp"

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
}

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>

namespace fxreel {
namespace {

std::span<const std::uint8_t> display_matrix_of(const AVStream& stream) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 30, 100)
  const AVPacketSideData* data = av_packet_side_data_get(
      stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
  return data != nullptr ? std::span<const std::uint8_t>(data->data, data->size)
                         : std::span<const std::uint8_t>();
#else
  std::size_t bytes = 0;
  const std::uint8_t* data = av_stream_get_side_data(&stream, AV_PKT_DATA_DISPLAYMATRIX, &bytes);
  return {data, bytes};
#endif
}

/// Whether the stamps are those of a constant rate, rounded to the container's ticks.
bool keep_to_rate(const std::vector<std::int64_t>& stamps, double ticks_per_frame) {
  if (!std::isfinite(ticks_per_frame) || ticks_per_frame < 4) return false;
  for (std::size_t i = 0; i < stamps.size(); ++i) {
    const double elapsed = static_cast<double>(stamps[i]) - static_cast<double>(stamps.front());
    if (std::abs(elapsed - static_cast<double>(i) * ticks_per_frame) > 1) return false;
  }
  return true;
}

}  // namespace

int orientation_code_of(const AVStream& stream) {
  std::array<std::int32_t, 9> matrix{};
  const std::span<const std::uint8_t> bytes = display_matrix_of(stream);
  if (bytes.size() < sizeof(matrix)) return 1;
  std::memcpy(matrix.data(), bytes.data(), sizeof(matrix));
  const bool transposed = std::abs(std::int64_t{matrix[1]}) > std::abs(std::int64_t{matrix[0]});
  const std::size_t from_right = matrix.at(transposed ? 1 : 0) < 0 ? 1 : 0;
  const std::size_t from_bottom = matrix.at(transposed ? 3 : 4) < 0 ? 2 : 0;
  constexpr std::array codes{1, 2, 4, 3, 5, 8, 6, 7};
  return codes.at((transposed ? 4 : 0) + from_bottom + from_right);
}

std::int64_t stamp_of(const AVPacket& packet) {
  return packet.pts != AV_NOPTS_VALUE ? packet.pts : packet.dts;
}

void VideoIndexer::add(const AVPacket& packet) {
  VideoIndex::Packet entry{.file_stamp = stamp_of(packet),
                           .duration = packet.duration,
                           .position = packet.pos,
                           .bytes = packet.size,
                           .is_key = (packet.flags & AV_PKT_FLAG_KEY) != 0};
  if (packet.pts == AV_NOPTS_VALUE) lacks_stamps_ = true;
  if (entry.file_stamp == AV_NOPTS_VALUE)
    entry.file_stamp =
        index_.packets.empty() ? 0 : av_sat_add64(index_.packets.back().file_stamp, last_duration_);
  if ((packet.flags & AV_PKT_FLAG_DISCARD) != 0) entry.frame = VideoIndex::hidden;
  if (packet.duration > 0) last_duration_ = packet.duration;
  index_.packets.push_back(entry);
  scout_.add(packet);
}

std::optional<VideoIndex> VideoIndexer::finish(Ending ending) {
  if (ending == Ending::torn && !index_.packets.empty()) index_.packets.pop_back();
  if (index_.packets.empty()) return std::nullopt;
  index_.stream = stream_.index;
  index_.orientation = orientation_code_of(stream_);
  const bool may_reorder =
      (avcodec_descriptor_get(stream_.codecpar->codec_id)->props & AV_CODEC_PROP_REORDER) != 0;
  splices_ =
      splice_recordings(index_.packets, {av_q2d(stream_.time_base), may_reorder, longest_gap_in(format_)});
  index_.is_spliced = splices_.size() > 1;
  // AVI, and files that were muxed from a bare stream, stamp reordered frames in the order of decoding.
  index_.stamps_give_order =
      stream_.codecpar->video_delay == 0 ||
      (!lacks_stamps_ && !std::ranges::is_sorted(index_.packets, {}, &VideoIndex::Packet::stamp));
  const std::vector<std::int64_t> stamps = number_frames(ending);
  if (stamps.empty()) return std::nullopt;
  find_times(stamps);
  find_entries();
  scout_.describe(index_);
  return std::move(index_);
}

std::vector<std::int64_t> VideoIndexer::number_frames(Ending ending) {
  std::vector<VideoIndex::Packet>& packets = index_.packets;
  auto first_key = std::ranges::find(packets, true, &VideoIndex::Packet::is_key);
  if (first_key == packets.end()) (first_key = packets.begin())->is_key = true;
  // What comes before the first key frame needs frames that the file lacks.
  std::vector<VideoIndex::Packet*> shown;
  for (auto packet = packets.begin(); packet != packets.end(); ++packet) {
    if (packet->frame != VideoIndex::hidden && packet >= first_key && packet->stamp >= first_key->stamp)
      shown.push_back(&*packet);
    packet->frame = VideoIndex::hidden;
  }
  std::stable_sort(shown.begin(), shown.end(),
                   [](const auto* a, const auto* b) { return a->stamp < b->stamp; });
  // Frames that were lost may lie before the last few.
  const auto doubtful = static_cast<std::size_t>(ending != Ending::whole ? stream_.codecpar->video_delay : 0);
  shown.resize(shown.size() - std::min(shown.size(), doubtful));
  std::vector<std::int64_t> stamps;
  for (VideoIndex::Packet* packet : shown) {
    packet->frame = static_cast<FrameNumber>(stamps.size());
    stamps.push_back(packet->stamp);
  }
  return stamps;
}

void VideoIndexer::find_times(const std::vector<std::int64_t>& stamps) {
  const Seconds tick = av_q2d(stream_.time_base);
  origin_ = static_cast<double>(stamps.front()) * tick;
  std::vector<Seconds>& times = index_.times;
  // Matroska rounds to milliseconds, and a loop would gather the error lap by lap.
  for (const AVRational rate : {stream_.avg_frame_rate, stream_.r_frame_rate}) {
    if (rate.num <= 0 || rate.den <= 0) continue;
    const double ticks_per_frame = av_q2d(av_inv_q(rate)) / tick;
    const bool last_lingers = static_cast<double>(last_duration_) > ticks_per_frame + 1;
    if (last_lingers || !keep_to_rate(stamps, ticks_per_frame)) continue;
    for (std::size_t i = 0; i <= stamps.size(); ++i)
      times.push_back(static_cast<double>(i) * rate.den / rate.num);
    index_.length = times.back();
    return times.pop_back();
  }
  for (const std::int64_t stamp : stamps)
    times.push_back((static_cast<double>(stamp) - static_cast<double>(stamps.front())) * tick);
  const Seconds mean_step =
      times.back() > 0 ? times.back() / static_cast<double>(times.size() - 1) : 1.0 / 30;
  index_.length =
      times.back() + (last_duration_ > 0 ? static_cast<double>(last_duration_) * tick : mean_step);
}

void VideoIndexer::find_entries() {
  std::vector<VideoIndex::Entry>& entries = index_.entries;
  constexpr FrameNumber none = std::numeric_limits<FrameNumber>::max();
  FrameNumber earliest_to_come = none;
  for (std::size_t i = index_.packets.size(); i-- > 0;) {
    const VideoIndex::Packet& packet = index_.packets[i];
    const bool shows = packet.frame != VideoIndex::hidden;
    if (shows) earliest_to_come = std::min(earliest_to_come, packet.frame);
    const FrameNumber first = shows ? packet.frame : earliest_to_come;
    if (packet.is_key && first < (entries.empty() ? none : entries.back().first_frame))
      entries.push_back({i, first});
  }
  std::reverse(entries.begin(), entries.end());
  entries.front().first_frame = 0;
  // Without stamps, nothing tells which frame a later key frame is. A palette may come only once.
  if ((lacks_stamps_ && !index_.stamps_give_order) || stream_.codecpar->format == AV_PIX_FMT_PAL8)
    entries.resize(1);
}

}  // namespace fxreel
