#pragma once

#include <optional>

#include "param/animated.hpp"
#include "sim/media_cut.hpp"

namespace fxreel {

/// An entry of a scene's `sound`. Its times are output time.
struct SoundTrack {
  MediaCut cut;
  Seconds offset = 0;
  std::optional<Seconds> end;
  Animated<double> gain = 1;
  Seconds fade_in = 0;
  Seconds fade_out = 0;

  void describe(Table& table);
  void check(Findings& findings) const;

  Excerpt excerpt() const { return cut.excerpt(cut.file.index->sound->length); }
  /// When it falls silent, in a scene of this duration.
  Seconds stop(Seconds duration) const;
  /// With its fades.
  double gain_at(OutputTime time, Seconds duration) const;
};

/// Declares a `gain` key.
void describe_gain(Table& table, Animated<double>& gain, std::string_view sentence);

}  // namespace fxreel
