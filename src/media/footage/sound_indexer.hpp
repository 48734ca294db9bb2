#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "media/ffmpeg/decoder.hpp"
#include "media/footage/media_index.hpp"
#include "media/footage/video_splices.hpp"

namespace fxreel {

/// Sound files that were joined have their tags and headers in the middle, where they pass for packets.
class TagSkipper {
 public:
  explicit TagSkipper(const AVStream& stream);

  /// For each packet in turn.
  bool holds_sound(const AVPacket& packet);

 private:
  AVCodecID codec_;
  std::int64_t tag_bytes_left_ = 0;
};

/// Finds how long a stream sounds, without the encoder's padding at either end.
class SoundIndexer {
 public:
  /// If it `listens`, it also decodes the stream up to its first sound.
  SoundIndexer(const AVFormatContext& format, const AVStream& stream, bool listens);

  void add(const AVPacket& packet);
  /// For a file with video: the stream's time at the first frame, and the splices of the pictures.
  SoundIndex finish(std::optional<Seconds> origin, std::span<const Splice> splices) const;

 private:
  /// Packets whose stamps follow one another.
  struct Stretch {
    std::size_t packet = 0;
    std::int64_t position = 0;
    Seconds start = 0;
    Seconds end = 0;
  };

  void listen_to(const AVPacket& packet);

  const AVStream& stream_;
  bool durations_include_padding_;
  Seconds longest_gap_;
  TagSkipper tags_;
  SoundIndex index_;
  std::vector<Stretch> stretches_;
  Seconds last_length_ = 0;    // of a packet
  std::int64_t position_ = 0;  // the last that was known
  Decoder listener_;           // until there is sound
  std::string last_heard_;     // a packet
  int repeats_ = 0;            // of that packet
};

}  // namespace fxreel
