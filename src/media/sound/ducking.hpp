#pragma once

#include <memory>

#include "media/sound/dip_envelope.hpp"
#include "media/sound/sound_meters.hpp"

namespace fxreel {

struct Ducking {
  double gain = 1;
  Decibels threshold = 0;  // of the RMS level of a tick, on its louder side
  DipShape shape;
};

/// A feed that is lowered wherever another, the side chain, is above the threshold.
std::unique_ptr<SoundFeed> ducked(std::unique_ptr<SoundFeed> feed, std::unique_ptr<SoundFeed> side_chain,
                                  const Ducking& ducking);

}  // namespace fxreel
