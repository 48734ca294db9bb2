#pragma once

#include <memory>
#include <vector>

#include "media/sound/sound_feed.hpp"
#include "scene/loader.hpp"

namespace fxreel {

/// All that a scene plays, in output time: mixed, ducked, at its loudness and limited. Null if it has no
/// sound. It opens no file until it is read, and may outlive `loaded`.
std::unique_ptr<SoundFeed> soundtrack_of(const LoadedScene& loaded);

/// The places in a scene's `sound` of the tracks that would jump where a loop starts over, but for those that
/// loading has warned of.
std::vector<std::size_t> tracks_cut_off(const Scene& scene);

}  // namespace fxreel
