#pragma once

#include <memory>

#include "media/sound/sound_feed.hpp"

namespace fxreel {

/// A part of a file, in the file's own time.
struct Excerpt {
  Seconds from = 0;
  Seconds length = 0;
  bool loops = false;
};

/// That part of a feed, moved to start at sample 0. Each lap of a loop starts on its nearest sample.
std::unique_ptr<SoundFeed> excerpt_of(std::shared_ptr<SoundFeed> whole, const Excerpt& excerpt);

/// The first `period` samples of a feed over and over, before sample 0 as well as after.
std::unique_ptr<SoundFeed> circle_of(std::shared_ptr<SoundFeed> lap, SampleNumber period);

}  // namespace fxreel
