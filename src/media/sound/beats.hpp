#pragma once

#include <optional>
#include <vector>

#include "media/sound/sound_feed.hpp"

namespace fxreel {

struct Beats {
  double tempo = 0;              // beats a minute
  std::vector<Seconds> times;    // rising
  std::size_t first_of_bar = 0;  // the first among those that starts a bar
};

struct BeatHints {
  std::optional<double> tempo;  // about
  std::size_t beats_a_bar = 4;
};

/// After Ellis, "Beat Tracking by Dynamic Programming" (2007). Nothing for sound that has no pulse.
std::optional<Beats> find_beats(SoundFeed& sound, Seconds length, const BeatHints& hints);

}  // namespace fxreel
