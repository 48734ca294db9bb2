#pragma once

#include <memory>

#include "media/media_index.hpp"
#include "media/sound_feed.hpp"

namespace fxreel {

/// The sound of a file that has some, in the file's own time. Mono plays on both sides at its own level.
std::unique_ptr<SoundFeed> open_sound(std::shared_ptr<const MediaIndex> file);

}  // namespace fxreel
