#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "media/sound/sound_feed.hpp"

namespace fxreel {

using SoundOpener = std::function<std::unique_ptr<SoundFeed>()>;

/// A mix that is yet to be finished.
struct RawMix {
  SoundOpener open;
  SampleNumber length = 0;
  bool loops = false;
  std::optional<Lufs> loudness;  // that it is to have
};

/// Opens the mix at its loudness, if it has one, and under the true peak's ceiling. The gain for that takes a
/// few passes over the whole mix. They are made when one of the feeds is first read, and once for all of
/// them.
SoundOpener mastered(RawMix mix);

}  // namespace fxreel
