#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/caption.hpp"
#include "base/frame_rate.hpp"
#include "media/encode/clip_format.hpp"
#include "media/sound/sound_feed.hpp"

namespace fxreel {

enum class Effort { quickest, balanced, best };

struct CodecOption {
  std::string key;
  std::string value;
};

/// What a store asks of an H.264 or ProRes clip.
struct StoreSettings {
  std::optional<std::int64_t> bit_rate;  // bits a second; without one, the quality is constant
  bool padded = false;                   // up to the bit rate, however little the picture needs
  std::optional<double> level;
  std::optional<int> b_frames;
  std::optional<int> keyframe_interval;  // frames
  std::optional<std::int64_t> sound_bit_rate;
  std::optional<Seconds> longest;  // of any track, by any way of counting
  bool edit_lists = true;
};

class SharedPackets;

struct ClipSettings {
  /// When a frame starts, in ticks. A frame lasts until the next starts, so that rounding never adds up.
  std::int64_t start_of(FrameNumber frame, std::int64_t ticks_a_second) const {
    return (frame * fps.denominator * ticks_a_second + fps.numerator / 2) / fps.numerator;
  }
  std::int64_t length_of(FrameNumber frame, std::int64_t ticks_a_second) const {
    return start_of(frame + 1, ticks_a_second) - start_of(frame, ticks_a_second);
  }

  ClipFormat format;
  PixelSize size;  // as drawn
  FrameRate fps;
  FrameNumber frames = 1;
  Effort effort = Effort::balanced;
  int threads = 1;
  std::vector<CodecOption> options;  // the user's, laid over ours
  std::optional<StoreSettings> store;
  std::shared_ptr<SoundFeed> sound;       // with sample 0 at the first frame; null for no track
  CaptionTrack captions;                  // with time 0 at the first frame
  std::shared_ptr<SharedPackets> shared;  // with other clips; may be null
                                          /// Sees the finished file before it gets its name, and may throw.
  std::function<void(const std::filesystem::path&)> vet;
};

}  // namespace fxreel
