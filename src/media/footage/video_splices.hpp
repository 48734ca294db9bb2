#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "media/footage/media_index.hpp"

struct AVFormatContext;

// Recordings that were joined without re-encoding each bring their own clock.

namespace fxreel {

/// Where the time stamps of a video stream start afresh.
struct Splice {
  std::size_t packet = 0;
  std::int64_t position = 0;  // in the file
  Seconds start = 0;          // by the file's stamps
  Seconds shift = 0;          // added to those from here on
};

/// How the stamps of a stream may run without a splice.
struct StampRules {
  Seconds tick = 0;
  bool may_reorder = false;
  Seconds longest_gap = 0;
};

/// The longest that stamps may pause in a container, before that counts as a jump of its clock.
Seconds longest_gap_in(const AVFormatContext& format);

/// Sets each packet's `stamp` from its `file_stamp`, so that each recording follows the one before.
/// The first splice is the start of the file.
std::vector<Splice> splice_recordings(std::span<VideoIndex::Packet> packets, const StampRules& rules);

}  // namespace fxreel
