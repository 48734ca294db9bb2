#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/file_version.hpp"
#include "base/image.hpp"
#include "base/units.hpp"

// Times here are the file's own: 0 is its first frame, or without video its first sample.

namespace fxreel {

/// Where each frame of a video is, and when it shows.
struct VideoIndex {
  static constexpr FrameNumber hidden = -1;

  struct Packet {
    std::int64_t stamp = 0;  // in the stream's ticks
    int bytes = 0;
    bool is_key = false;
    FrameNumber frame = 0;  // hidden if it only leads up to others, as before a cut
  };

  /// A place where decoding can start.
  struct Entry {
    std::size_t packet = 0;
    FrameNumber first_frame = 0;
  };

  int stream = 0;
  PixelSize pixels;     // once upright
  Vec2 shown_size;      // the same in square pixels
  int orientation = 1;  // as for `upright`
  bool is_hdr = false;
  bool may_be_transparent = true;
  bool stamps_give_order = true;  // else frames are numbered as they leave the decoder
  std::vector<Packet> packets;    // in the file's order
  std::vector<Entry> entries;
  std::vector<Seconds> times;  // of each frame
  Seconds length = 0;

  /// The last that starts at or before a time.
  FrameNumber frame_at(Seconds time) const;
};

struct SoundIndex {
  int stream = 0;
  std::size_t packets = 0;
  std::optional<Seconds> origin;  // the stream's time at the first frame, if there is video
  Seconds length = 0;
};

/// What one pass over a file's packets tells. It holds nothing open.
struct MediaIndex {
  std::filesystem::path path;
  Hash hash{};
  std::optional<VideoIndex> video;
  std::optional<SoundIndex> sound;
  std::string unsupported_video;  // the codec's name, if that is why there is none
  std::string unsupported_sound;
  bool is_damaged = false;  // the lengths then reach up to the damage
};

/// `hash` is that of the file's content. All who ask for one file share its index.
/// Throws an input `Failure` whose message is the bare reason.
std::shared_ptr<const MediaIndex> index_media(const std::filesystem::path& path, Hash hash);
inline std::shared_ptr<const MediaIndex> index_media(const std::filesystem::path& path,
                                                     const FileVersion& version) {
  return index_media(path, version.hash);
}

}  // namespace fxreel
