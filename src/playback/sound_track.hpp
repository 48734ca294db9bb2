#pragma once

#include <optional>
#include <string>

#include "param/animated.hpp"
#include "playback/media_cut.hpp"
#include "world/duck.hpp"

namespace fxreel {

struct SceneSettings;

/// An entry of a scene's `sound`. Its times are output time.
struct SoundTrack {
  std::string name;  // may be empty
  MediaCut cut;
  Seconds offset = 0;
  std::optional<Seconds> end;
  Animated<double> gain = 1;
  Seconds fade_in = 0;
  Seconds fade_out = 0;
  std::optional<Duck> duck;

  void describe(Table& table);
  void check(Findings& findings) const;

  Excerpt excerpt() const { return cut.sound_excerpt(); }
  /// When it falls silent, in a scene of this duration.
  Seconds stop(Seconds duration) const;
  /// With its fades.
  double gain_at(OutputTime time, Seconds duration) const;
  /// Whether the end of a scene of this duration finds it playing, and not faded out.
  bool is_heard_at_end(Seconds duration) const;
  /// Whether it is heard then and has more to play, not being made to fit by its `trim`, `end` or `loop`.
  bool outlasts(Seconds duration) const;
};

/// The last frame may show for a little longer than the duration.
Seconds end_of_sound(const SceneSettings& settings);

/// Declares a `gain` key.
void describe_gain(Table& table, Animated<double>& gain, std::string_view sentence);

}  // namespace fxreel
