#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/units.hpp"

namespace fxreel {

/// In rising order, each once.
using FrameList = std::vector<FrameNumber>;

/// Reads "0-59,90,100-200:10", in which ranges include both ends. Throws a usage `Failure`.
FrameList parse_frame_list(std::string_view text);
FrameList first_frames(FrameNumber count);

/// One of several equal shares of a job.
struct Shard {
  /// Reads "I/N", with I from 0.
  static std::optional<Shard> parse(std::string_view text);
  /// A run of neighbours, so that what they have in common is drawn once. It may be empty.
  FrameList share_of(const FrameList& frames) const;

  bool operator==(const Shard&) const = default;

  std::size_t index = 0;
  std::size_t count = 1;
};

}  // namespace fxreel
