#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/frame_rate.hpp"

namespace fxreel {

/// Samples a second, of all sound once it has been read.
constexpr int sound_rate = 48'000;

/// Sample n sounds at n / sound_rate seconds.
using SampleNumber = std::int64_t;

/// Full scale is -1 to 1. A span of these is FFmpeg's interleaved float stereo.
struct StereoSample {
  float left = 0;
  float right = 0;
  bool operator==(const StereoSample&) const = default;
};

/// The sample nearest to the start of a frame. It comes from whole numbers, so no error builds up.
constexpr SampleNumber first_sample_of(FrameNumber frame, FrameRate fps) {
  const std::int64_t numerator = fps.numerator;
  const std::int64_t ticks = frame * fps.denominator;
  return ticks / numerator * sound_rate + (ticks % numerator * sound_rate + numerator / 2) / numerator;
}

/// Integrated loudness, as ITU-R BS.1770 measures it.
using Lufs = double;

/// What was asked of a finished mix, and what it came to. An encoder that must change the sound keeps to it.
struct Mastering {
  bool loops = false;
  std::optional<Lufs> wanted;
  std::optional<Lufs> reached;  // none unless one is wanted, nor for silence
};

/// Sound with no beginning or end: it is silent where nothing plays. For one thread at a time.
class SoundFeed {
 public:
  virtual ~SoundFeed() = default;

  /// Overwrites `samples` with those from `first` on. Any order gives the same samples, and rising
  /// order is quickest. Throws an input `Failure` if a file turns out to be damaged.
  virtual void read(SampleNumber first, std::span<StereoSample> samples) = 0;
  /// May read all of the sound.
  virtual Mastering mastering() { return {}; }
};

}  // namespace fxreel
