#pragma once

#include <memory>

#include "media/sound_feed.hpp"

namespace fxreel {

/// A part of a file, in the file's own time.
struct Excerpt {
  Seconds from = 0;
  Seconds length = 0;
  bool loops = false;
};

/// That part of a feed, moved to start at sample 0. Each lap of a loop starts on its nearest sample.
std::unique_ptr<SoundFeed> excerpt_of(std::unique_ptr<SoundFeed> whole, const Excerpt& excerpt);

}  // namespace fxreel
