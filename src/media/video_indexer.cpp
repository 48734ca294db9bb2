#include "media/video_indexer.hpp"

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/pixdesc.h>
}
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>

#include "base/failure.hpp"
#include "base/limits.hpp"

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

bool VideoIndexer::add(const AVPacket& packet) {
  VideoIndex::Packet entry{stamp_of(packet), packet.size, (packet.flags & AV_PKT_FLAG_KEY) != 0};
  if (packet.pts == AV_NOPTS_VALUE) lacks_stamps_ = true;
  if (entry.stamp == AV_NOPTS_VALUE)
    entry.stamp = index_.packets.empty() ? 0 : av_sat_add64(index_.packets.back().stamp, last_duration_);
  if ((packet.flags & AV_PKT_FLAG_DISCARD) != 0) {
    entry.frame = VideoIndex::hidden;
  } else if (entry.is_key) {
    if (last_key_ && entry.stamp < *last_key_) return false;
    last_key_ = entry.stamp;
  }
  if (packet.duration > 0) last_duration_ = packet.duration;
  index_.packets.push_back(entry);
  return true;
}

std::optional<VideoIndex> VideoIndexer::finish(Ending ending) {
  if (index_.packets.empty()) return std::nullopt;
  index_.stream = stream_.index;
  // AVI, and files that were muxed from a bare stream, stamp reordered frames in the order of decoding.
  index_.stamps_give_order =
      stream_.codecpar->video_delay == 0 ||
      (!lacks_stamps_ && !std::ranges::is_sorted(index_.packets, {}, &VideoIndex::Packet::stamp));
  const std::vector<std::int64_t> stamps = number_frames(ending);
  if (stamps.empty()) return std::nullopt;
  find_times(stamps);
  find_entries();
  find_shape();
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
  const auto doubtful =
      static_cast<std::size_t>(ending == Ending::broken ? stream_.codecpar->video_delay : 0);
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

void VideoIndexer::find_shape() {
  const AVCodecParameters& codec = *stream_.codecpar;
  index_.pixels = {codec.width, codec.height};
  if (codec.width <= 0 || codec.height <= 0) throw Failure(Fault::input, "it is damaged at 0 s");
  if (index_.pixels.area() > static_cast<std::size_t>(limits::image_pixels))
    throw Failure(Fault::input, fmt::format("it is too large; the limit is {} pixels", limits::image_pixels));
  const AVRational pixel = av_guess_sample_aspect_ratio(&format_, &stream_, nullptr);
  index_.shown_size = index_.pixels.as_vector();
  if (pixel.num > 0 && pixel.den > 0) index_.shown_size.x = index_.shown_size.x * pixel.num / pixel.den;
  index_.orientation = orientation_code_of(stream_);
  if (index_.orientation >= 5) {
    std::swap(index_.pixels.width, index_.pixels.height);
    std::swap(index_.shown_size.x, index_.shown_size.y);
  }
  const AVPixFmtDescriptor* layout = av_pix_fmt_desc_get(static_cast<AVPixelFormat>(codec.format));
  index_.may_be_transparent = layout == nullptr || (layout->flags & AV_PIX_FMT_FLAG_ALPHA) != 0 ||
                              av_dict_get(stream_.metadata, "alpha_mode", nullptr, 0) != nullptr;
  index_.is_hdr = codec.color_trc == AVCOL_TRC_SMPTE2084 || codec.color_trc == AVCOL_TRC_ARIB_STD_B67;
}

}  // namespace fxreel
