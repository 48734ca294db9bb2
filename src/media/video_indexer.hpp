#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "media/media_index.hpp"

struct AVFormatContext;
struct AVPacket;
struct AVStream;

namespace fxreel {

enum class Ending { whole, broken };

/// Builds a `VideoIndex` from a stream's packets, without decoding them.
class VideoIndexer {
 public:
  VideoIndexer(AVFormatContext& format, AVStream& stream) : format_(format), stream_(stream) {}

  /// False, with nothing added, if time jumps back here.
  bool add(const AVPacket& packet);
  /// Nothing, if there is no frame. Throws an input `Failure` whose message is the bare reason.
  std::optional<VideoIndex> finish(Ending ending);
  /// Once finished: the stream's time at the first frame.
  Seconds origin() const { return origin_; }

 private:
  /// Returns the frames' stamps.
  std::vector<std::int64_t> number_frames(Ending ending);
  void find_times(const std::vector<std::int64_t>& stamps);
  void find_entries();
  void find_shape();

  AVFormatContext& format_;
  AVStream& stream_;
  VideoIndex index_;
  std::optional<std::int64_t> last_key_;  // a stamp
  std::int64_t last_duration_ = 0;        // ticks
  bool lacks_stamps_ = false;
  Seconds origin_ = 0;
};

/// The quarter turn and mirroring that is nearest to what a phone recorded, as a code for `upright`.
int orientation_code_of(const AVStream& stream);

/// When a packet shows, or failing that when it is decoded.
std::int64_t stamp_of(const AVPacket& packet);

}  // namespace fxreel
