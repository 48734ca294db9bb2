#pragma once

#include <vector>

#include "media/sound/sound_feed.hpp"

namespace fxreel {

struct FrequencyBand {
  double low = 0;  // Hz
  double high = sound_rate / 2.0;
};

/// How loud a sound is over time: its RMS level in a band, from 0 at silence to 1 at its loudest.
class LevelEnvelope {
 public:
  /// Reads the feed from 0 to `length`. The level falls by no more than 1 in `release`. With `loops`, what is
  /// left of it at the end carries over.
  LevelEnvelope(SoundFeed& feed, Seconds length, FrequencyBand band, Seconds release, bool loops);

  double at(Seconds time) const;

 private:
  std::vector<double> levels_;
  Seconds period_;  // 0 unless it loops
};

}  // namespace fxreel
