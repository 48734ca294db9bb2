#pragma once

#include <memory>

#include "media/sound_feed.hpp"
#include "scene/loader.hpp"

namespace fxreel {

/// All that a scene plays, mixed, in output time and within full scale; null if it has no sound.
/// It opens no file until it is read, and may outlive `loaded`.
std::unique_ptr<SoundFeed> soundtrack_of(const LoadedScene& loaded);

}  // namespace fxreel
