#include "media/footage/container_faults.hpp"

extern "C" {
#include <libavformat/avformat.h>
#include <libavutil/opt.h>
}

#include <algorithm>
#include <fstream>
#include <span>
#include <string>
#include <utility>

#include "base/byte_order.hpp"
#include "media/ffmpeg/media_input.hpp"

namespace fxreel {
namespace {

/// Zeros where the file has none.
std::string bytes_in_file(const std::filesystem::path& path, std::int64_t start, std::int64_t count) {
  std::string bytes(static_cast<std::size_t>(count), '\0');
  std::ifstream(path, std::ios::binary).seekg(start).read(bytes.data(), count);
  return bytes;
}

std::uint64_t lowest_byte_first(std::string bytes) {
  std::ranges::reverse(bytes);
  return big_endian(bytes);
}

/// A program that writes to a pipe cannot go back to fill in the length. It gives 0, or about the most that
/// fits.
bool is_unknown_length(std::uint64_t bytes) {
  constexpr std::uint64_t about = 1U << 16U;
  for (const std::uint64_t most : {0x7F00'0000ULL, 0x8000'0000ULL, 0x1'0000'0000ULL}) {
    if (bytes >= most - about && bytes <= most + about) return true;
  }
  return bytes == 0 || bytes >= std::uint64_t{1} << 62U;
}

}  // namespace

ContainerFaults::ContainerFaults(std::filesystem::path path, const AVFormatContext& format,
                                 std::optional<std::int64_t> broken_at)
    : path_(std::move(path)), format_(format), broken_at_(broken_at), doubts_by_stream_(format.nb_streams) {}

bool ContainerFaults::admits(const AVPacket& packet) {
  if (broken_at_ && packet.pos >= *broken_at_) return false;
  if (!first_position_) first_position_ = packet.pos;
  const auto stream = static_cast<std::size_t>(packet.stream_index);
  if (stream >= doubts_by_stream_.size()) return true;
  if (packet.pts != AV_NOPTS_VALUE) {
    const double end = static_cast<double>(packet.pts) + static_cast<double>(packet.duration);
    latest_ = std::max(latest_, end * av_q2d(format_.streams[stream]->time_base));
  }
  const bool is_marked = (packet.flags & AV_PKT_FLAG_CORRUPT) != 0;
  // A parser holds back one packet, which then comes without the mark.
  doubts_by_stream_[stream] = is_marked ? 2 : std::max(0, doubts_by_stream_[stream] - 1);
  // The counters of a transport stream restart at a join, and plain samples end in a short packet.
  return !is_marked || is_container(format_, "mpegts") || holds_plain_samples();
}

Ending ContainerFaults::ending() const {
  if (is_container(format_, "mpegts")) {
    const bool ends_in_doubt = std::ranges::any_of(doubts_by_stream_, [](int doubts) { return doubts > 0; });
    return ends_in_doubt || ends_within_a_transport_packet() ? Ending::torn : Ending::whole;
  }
  // What is broken may be only the seek index that follows the last frame.
  constexpr Seconds margin = 0.03;
  const bool has_lasted = format_.duration_estimation_method == AVFMT_DURATION_FROM_STREAM &&
                          latest_ + margin >= static_cast<double>(format_.duration) / AV_TIME_BASE;
  return (broken_at_ && !has_lasted) || lists_packets_past_the_end() || lacks_declared_samples()
             ? Ending::broken
             : Ending::whole;
}

bool ContainerFaults::holds_plain_samples() const {
  return is_container(format_, "wav") || is_container(format_, "w64") || is_container(format_, "aiff") ||
         is_container(format_, "caf");
}

/// An MP4 file that is cut between two packets just stops, but its header still lists the rest.
bool ContainerFaults::lists_packets_past_the_end() const {
  if (!is_container(format_, "mov")) return false;
  for (AVStream* stream : std::span(format_.streams, format_.nb_streams)) {
    const AVIndexEntry* last = avformat_index_get_entry(stream, avformat_index_get_entries_count(stream) - 1);
    if (stream->discard != AVDISCARD_ALL && last != nullptr && last->pos + last->size > avio_size(format_.pb))
      return true;
  }
  return false;
}

/// The head of the chunk of samples lies just before the first packet.
bool ContainerFaults::lacks_declared_samples() const {
  if (!holds_plain_samples() || !first_position_) return false;
  const std::string kind = bytes_in_file(path_, 0, 4);
  const std::string head = bytes_in_file(path_, *first_position_ - 16, 16);
  std::uint64_t declared = 0;
  std::uint64_t own_bytes = 0;  // those of the head that the length counts
  if (kind == "RIFF" || kind == "RIFX") {
    declared = kind == "RIFF" ? lowest_byte_first(head.substr(12)) : big_endian(head.substr(12));
  } else if (kind == "RF64" || kind == "BW64") {
    declared = lowest_byte_first(bytes_in_file(path_, 28, 8));
  } else if (kind == "riff") {
    declared = lowest_byte_first(head.substr(8));
    own_bytes = 24;
  } else if (head.starts_with("SSND")) {
    declared = big_endian(head.substr(4, 4));
    own_bytes = 8;
  } else if (head.starts_with("data")) {
    declared = big_endian(head.substr(4, 8));
    own_bytes = 4;
  }
  constexpr std::uint64_t slack = 64;  // some programs count the whole header too
  return !is_unknown_length(declared) &&
         declared > static_cast<std::uint64_t>(avio_size(format_.pb) - *first_position_) + own_bytes + slack;
}

bool ContainerFaults::ends_within_a_transport_packet() const {
  std::int64_t size = 0;
  if (av_opt_get_int(format_.priv_data, "ts_packetsize", 0, &size) < 0 || size <= 0) return false;
  const std::int64_t lead = size == 192 ? 4 : 0;  // a camcorder's time code
  const std::string tail = bytes_in_file(path_, avio_size(format_.pb) - 4 * size, 4 * size);
  const auto starts_a_packet = [&](std::int64_t from_end) {
    constexpr char sync_byte = 0x47;
    return from_end <= lead || tail[static_cast<std::size_t>(4 * size - from_end + lead)] == sync_byte;
  };
  for (std::int64_t rest = 0; rest < size; ++rest) {
    if (starts_a_packet(rest) && starts_a_packet(rest + size) && starts_a_packet(rest + 2 * size) &&
        starts_a_packet(rest + 3 * size))
      return rest > 0;
  }
  return false;  // padding
}

}  // namespace fxreel
