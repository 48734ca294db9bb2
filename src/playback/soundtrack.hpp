#pragma once

#include <memory>
#include <vector>

#include "media/sound/sound_feed.hpp"
#include "playback/sound_directory.hpp"
#include "world/scene.hpp"

namespace fxreel {

/// All that a scene plays, in output time: mixed, ducked, at its loudness and limited. Null if it has no
/// sound. It opens no file until it is read, and may outlive the scene.
std::unique_ptr<SoundFeed> soundtrack_of(const std::shared_ptr<const Scene>& scene);

/// The same before its loudness and limiter, or only one source of it.
std::unique_ptr<SoundFeed> mix_of(const std::shared_ptr<const Scene>& scene, const SoundPath* only);

/// The places in a scene's `sound` of the tracks that would jump where a loop starts over, but for those that
/// loading has warned of.
std::vector<std::size_t> tracks_cut_off(const Scene& scene);

}  // namespace fxreel
