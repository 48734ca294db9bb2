#pragma once

#include <memory>
#include <optional>

#include "media/sound/dip_envelope.hpp"
#include "media/sound/sound_meters.hpp"

namespace fxreel {

/// The highest true peak of any clip, in dBTP.
constexpr Decibels true_peak_ceiling = -1;

/// The hold spans a whole wave of the deepest note, so that the gain does not follow the wave and distort it.
constexpr DipShape gentle_limiting{.attack = 10, .hold = 50, .release = 150};
/// Recovers sooner, and so can be louder. The hold still reaches from a crest of that note to its trough.
constexpr DipShape brisk_limiting{.attack = 4, .hold = 25, .release = 25};

struct LimiterSettings {
  Decibels gain = 0;  // before it
  DipShape shape = gentle_limiting;
  std::optional<SampleNumber> period;  // if it loops: its length, so that dips reach across the seam
};

/// A feed times a gain, and turned down ahead of each true peak that would pass the ceiling. Away from those,
/// and at no gain, the samples are the feed's own.
std::unique_ptr<SoundFeed> limited(std::shared_ptr<SoundFeed> feed, const LimiterSettings& settings);

}  // namespace fxreel
