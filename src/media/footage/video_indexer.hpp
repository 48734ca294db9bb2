#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "media/footage/container_faults.hpp"
#include "media/footage/media_index.hpp"
#include "media/footage/picture_probe.hpp"
#include "media/footage/video_splices.hpp"

struct AVFormatContext;
struct AVPacket;
struct AVStream;

namespace fxreel {

/// Builds a `VideoIndex` from a stream's packets.
class VideoIndexer {
 public:
  /// `aperture` is the one that the container declares.
  VideoIndexer(AVFormatContext& format, AVStream& stream, const std::optional<Aperture>& aperture)
      : format_(format), stream_(stream), scout_(format, stream, aperture) {}

  void add(const AVPacket& packet);
  /// Nothing, if there is no frame. Throws an input `Failure` whose message is the bare reason.
  std::optional<VideoIndex> finish(Ending ending);
  /// Once finished: the stream's time at the first frame.
  Seconds origin() const { return origin_; }
  /// Once finished.
  const std::vector<Splice>& splices() const { return splices_; }

 private:
  /// Returns the frames' stamps.
  std::vector<std::int64_t> number_frames(Ending ending);
  void find_times(const std::vector<std::int64_t>& stamps);
  void find_entries();

  AVFormatContext& format_;
  AVStream& stream_;
  VideoIndex index_;
  PictureProbe scout_;
  std::vector<Splice> splices_;
  std::int64_t last_duration_ = 0;  // ticks
  bool lacks_stamps_ = false;
  Seconds origin_ = 0;
};

/// The quarter turn and mirroring that is nearest to what a phone recorded, as a code for `upright`.
int orientation_code_of(const AVStream& stream);

/// When a packet shows, or failing that when it is decoded.
std::int64_t stamp_of(const AVPacket& packet);

}  // namespace fxreel
