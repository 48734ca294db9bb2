#include "media/footage/video_splices.hpp"

extern "C" {
#include <libavformat/avformat.h>
}

#include <algorithm>
#include <cmath>
#include <deque>
#include <limits>
#include <optional>

namespace fxreel {
namespace {

using IndexedPackets = std::span<VideoIndex::Packet>;

/// Finds the packets whose stamps break with those before.
std::vector<std::size_t> breaks_in(IndexedPackets packets, const StampRules& rules) {
  constexpr std::size_t most_reordered = 16;  // in H.264 and HEVC
  std::vector<std::size_t> breaks{0};
  std::deque<std::int64_t> recent;
  for (std::size_t i = 0; i < packets.size(); ++i) {
    const VideoIndex::Packet& packet = packets[i];
    if (packet.frame == VideoIndex::hidden) continue;
    if (!recent.empty()) {
      const auto [earliest, latest] = std::ranges::minmax(recent);
      const bool steps_back = packet.is_key || !rules.may_reorder
                                  ? packet.file_stamp < latest
                                  : packet.file_stamp < earliest && recent.size() > most_reordered;
      const Seconds gap = static_cast<double>(av_sat_sub64(packet.file_stamp, latest)) * rules.tick;
      if (steps_back || gap > rules.longest_gap + static_cast<double>(packet.duration) * rules.tick) {
        breaks.push_back(i);
        recent.clear();
      }
    }
    recent.push_back(packet.file_stamp);
    if (recent.size() > most_reordered + 1) recent.pop_front();
  }
  return breaks;
}

/// The earliest that shows.
std::optional<std::int64_t> first_stamp_in(IndexedPackets packets) {
  std::optional<std::int64_t> first;
  for (const VideoIndex::Packet& packet : packets) {
    if (packet.frame != VideoIndex::hidden)
      first = std::min(packet.file_stamp, first.value_or(packet.file_stamp));
  }
  return first;
}

/// Lays recordings end to end. All times are in ticks.
class Splicer {
 public:
  explicit Splicer(const StampRules& rules)
      : rules_(rules), step_(std::max<std::int64_t>(1, std::llround(1 / (30 * rules.tick)))) {}

  void add(IndexedPackets recording, std::size_t first_packet) {
    VideoIndex::Packet& first = recording.front();
    const std::optional<std::int64_t> stray = splices_.empty() ? std::nullopt : stamp_for_stray(recording);
    const bool is_joined = !splices_.empty() && !stray;
    const std::int64_t start = first.is_key ? first.file_stamp : first_stamp_in(recording).value_or(0);
    if (is_joined) shift_ = av_sat_sub64(av_sat_add64(last_, step_), start);
    for (VideoIndex::Packet& packet : recording) {
      packet.stamp = av_sat_add64(packet.file_stamp, shift_);
      // What shows before its key frame needs frames that were left behind.
      if (is_joined && packet.file_stamp < start) {
        packet.stamp = std::numeric_limits<std::int64_t>::min();
        packet.frame = VideoIndex::hidden;
      }
    }
    if (stray) first.stamp = *stray;
    splices_.push_back({first_packet, first.position, static_cast<double>(start) * rules_.tick,
                        static_cast<double>(shift_) * rules_.tick});
    for (const VideoIndex::Packet& packet : recording) {
      if (packet.frame == VideoIndex::hidden) continue;
      last_ = std::max(last_, packet.stamp);
      if (packet.duration > 0) step_ = packet.duration;
    }
  }

  const std::vector<Splice>& splices() const { return splices_; }

 private:
  /// If only the first stamp is out of line, it belongs between its neighbours.
  std::optional<std::int64_t> stamp_for_stray(IndexedPackets recording) const {
    const std::optional<std::int64_t> next = first_stamp_in(recording.subspan(1));
    if (!next || av_sat_add64(recording.front().file_stamp, shift_) >= last_) return std::nullopt;
    const std::int64_t room = av_sat_sub64(av_sat_add64(*next, shift_), last_);
    return room > step_ + 1 ? std::optional(last_ + room / 2) : std::nullopt;
  }

  StampRules rules_;
  std::vector<Splice> splices_;
  std::int64_t shift_ = 0;
  std::int64_t last_ = std::numeric_limits<std::int64_t>::min();  // the latest stamp so far
  std::int64_t step_;                                             // how long that frame lasts
};

}  // namespace

Seconds longest_gap_in(const AVFormatContext& format) {
  constexpr Seconds as_in_ffmpeg = 10;
  return (format.iformat->flags & AVFMT_TS_DISCONT) != 0 ? as_in_ffmpeg
                                                         : std::numeric_limits<Seconds>::infinity();
}

std::vector<Splice> splice_recordings(std::span<VideoIndex::Packet> packets, const StampRules& rules) {
  std::vector<std::size_t> breaks = breaks_in(packets, rules);
  breaks.push_back(packets.size());
  Splicer splicer(rules);
  for (std::size_t i = 0; i + 1 < breaks.size(); ++i)
    splicer.add(packets.subspan(breaks[i], breaks[i + 1] - breaks[i]), breaks[i]);
  return splicer.splices();
}

}  // namespace fxreel
