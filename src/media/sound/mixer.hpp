#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "media/sound/sound_feed.hpp"

namespace fxreel {

/// Where a voice is in its feed at one moment, and how loud.
struct Cue {
  Seconds position = 0;  // never falls
  double gain = 1;
};

/// A feed's part in a mix. Times are the mix's.
struct Voice {
  /// Called when the voice is first heard. The feed is let go when the mix moves past it.
  std::function<std::unique_ptr<SoundFeed>()> open;
  Seconds start = 0;
  Seconds end = 0;
  /// Asked once a millisecond; both figures run straight in between.
  std::function<Cue(Seconds)> cue;
};

/// The sum, however loud. A voice at its own speed is copied sample for sample. At any other
/// it changes pitch as a tape does, and it fades out below a sixteenth of its speed and above 15 times.
std::unique_ptr<SoundFeed> mix(std::vector<Voice> voices);

}  // namespace fxreel
