#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "base/units.hpp"

struct AVFormatContext;
struct AVPacket;

namespace fxreel {

enum class Ending {
  whole,
  broken,  // the packets up to here are whole
  torn,    // and the last of each stream may not be
};

/// Tells from a file's structure whether it is damaged or cut short. FFmpeg mostly reads on or just stops,
/// and the packets that it marks as corrupt include healthy ones.
class ContainerFaults {
 public:
  /// `broken_at` is the first byte that is already known to be bad.
  ContainerFaults(std::filesystem::path path, const AVFormatContext& format,
                  std::optional<std::int64_t> broken_at);

  /// For each packet in turn. False if the file is whole only up to it.
  bool admits(const AVPacket& packet);
  /// Once the demuxer has come to the end.
  Ending ending() const;

 private:
  bool holds_plain_samples() const;
  bool lists_packets_past_the_end() const;
  bool lacks_declared_samples() const;
  bool ends_within_a_transport_packet() const;

  std::filesystem::path path_;
  const AVFormatContext& format_;
  std::optional<std::int64_t> broken_at_;
  std::optional<std::int64_t> first_position_;
  Seconds latest_ = 0;                 // the end of any packet
  std::vector<int> doubts_by_stream_;  // above 0 just after a packet that was marked as corrupt
};

}  // namespace fxreel
