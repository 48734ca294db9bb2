#pragma once

#include <memory>
#include <vector>

#include "media/footage/media_index.hpp"
#include "media/sound/sound_feed.hpp"

namespace fxreel {

/// Sound streams of a file that play together.
struct ChosenSound {
  std::shared_ptr<const MediaIndex> file;
  std::vector<std::size_t> streams;  // places in its `sounds`

  /// That of the longest.
  Seconds length() const;
};

/// Their sum, in the file's own time. Mono plays on both sides at its own level, and nothing is clipped.
std::unique_ptr<SoundFeed> open_sound(const ChosenSound& source);

}  // namespace fxreel
