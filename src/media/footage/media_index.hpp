#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/file_version.hpp"
#include "base/image.hpp"
#include "base/units.hpp"
#include "media/footage/aperture.hpp"
#include "media/image/tone_mapping.hpp"

// Times here are the file's own: 0 is its first frame, or without video its first sample.

namespace fxreel {

enum class Scan { progressive, top_first, bottom_first };

/// Of the two in an interlaced frame, in the order of time.
enum class VideoField { first, second };

/// What a run of a video's frames have in common.
struct PictureFormat {
  PixelSize stored;
  std::optional<Aperture> aperture;  // if it crops
  PixelSize pixels;                  // once cropped and upright
  Vec2 shown_size;                   // the same in square pixels
  ColorCoding coding;
  int matrix = 0;  // as FFmpeg numbers them
  int range = 0;
  Scan declared_scan = Scan::progressive;  // by the container, for frames that do not tell
  bool is_interlaced = false;
  bool may_be_transparent = true;
  bool operator==(const PictureFormat&) const = default;
};

/// Where each frame of a video is, and when it shows.
struct VideoIndex {
  static constexpr FrameNumber hidden = -1;

  struct Packet {
    std::int64_t file_stamp = 0;  // in the stream's ticks
    std::int64_t stamp = 0;       // the same, once joined recordings follow one another
    std::int64_t duration = 0;
    std::int64_t position = 0;  // in the file; negative if unknown
    int bytes = 0;
    bool is_key = false;
    FrameNumber frame = 0;  // hidden if it only leads up to others, as before a cut
  };

  /// A place where decoding can start.
  struct Entry {
    std::size_t packet = 0;
    FrameNumber first_frame = 0;
  };

  struct Section {
    FrameNumber first_frame = 0;
    PictureFormat format;
  };

  int stream = 0;
  int orientation = 1;            // as for `upright`
  bool stamps_give_order = true;  // else frames are numbered as they leave the decoder
  bool is_spliced = false;        // a stamp of the file's may then occur twice
  bool has_interlaced_frames = false;
  std::vector<Packet> packets;  // in the file's order
  std::vector<Entry> entries;
  std::vector<Section> sections;
  std::map<std::size_t, std::string> headers;  // that replace the decoder's, from a packet on
  std::vector<Seconds> times;                  // of each frame
  Seconds length = 0;

  /// The last that starts at or before a time.
  FrameNumber frame_at(Seconds time) const;
  /// The second only in the later half of an interlaced frame.
  VideoField field_at(Seconds time) const;
  const PictureFormat& format_of(FrameNumber frame) const;
};

/// How far a stamp of sound may be off before that means that sound was lost or gained.
constexpr Seconds stamp_jitter = 0.02;

struct SoundIndex {
  int stream = 0;
  std::string title;
  std::string unsupported;  // what it is, if it cannot be decoded
  bool is_silent = false;   // looked for only where a file has several
  std::size_t packets = 0;
  std::optional<Seconds> origin;          // the stream's time at the first frame, if there is video
  std::map<std::size_t, Seconds> shifts;  // added to its stamps, from a packet on
  Seconds length = 0;
};

/// What one pass over a file's packets tells. It holds nothing open.
struct MediaIndex {
  std::filesystem::path path;
  FileVersion version;
  std::optional<VideoIndex> video;
  std::string unsupported_video;  // the codec's name, if that is why there is none
  std::vector<SoundIndex> sounds;
  std::size_t default_sound = 0;  // among those, if there are any
  bool is_damaged = false;        // the lengths then reach up to the damage
};

/// All who ask for one version of a file share its index. Throws an input `Failure` whose message is the
/// bare reason.
std::shared_ptr<const MediaIndex> index_media(const std::filesystem::path& path, const FileVersion& version);

}  // namespace fxreel
