#pragma once

#include <cstdio>
#include <vector>

#include "base/handle.hpp"
#include "base/units.hpp"

struct AVPacket;

namespace fxreel {

/// The frames that several H.264 clips with the same settings have in common. The first clip encodes them, in
/// closed groups of pictures, and the others copy its packets. These wait in a temporary file.
class SharedPackets {
 public:
  /// By a frame's place in the clips.
  explicit SharedPackets(std::vector<bool> is_shared) : is_shared_(std::move(is_shared)) {}

  bool holds(FrameNumber place) const {
    return place < std::ssize(is_shared_) && is_shared_[static_cast<std::size_t>(place)];
  }
  /// Such a frame must be a keyframe.
  bool starts_a_run(FrameNumber place) const { return place > 0 && holds(place) != holds(place - 1); }

  /// Takes each packet of the first clip, in order and in its encoder's time.
  void record(const AVPacket& packet, FrameNumber place);
  bool is_recorded() const { return recorded_ == std::ssize(is_shared_); }
  /// By how many frames decoding runs ahead.
  FrameNumber lead() const { return lead_; }

  /// Fills an empty packet with the one that is decoded at a place.
  void play(FrameNumber place, AVPacket& packet) const;

 private:
  struct Kept {
    long offset = 0;
    int size = 0;
    int flags = 0;
    FrameNumber shown_at = 0;
  };

  std::vector<bool> is_shared_;
  std::vector<Kept> kept_;  // by place
  Handle<std::FILE, std::fclose> file_;
  FrameNumber recorded_ = 0;
  FrameNumber lead_ = 0;
};

}  // namespace fxreel
