#pragma once

#include <memory>
#include <vector>

#include "media/sound_feed.hpp"
#include "scene/loader.hpp"

namespace fxreel {

/// All that a scene plays, mixed, in output time and within full scale; null if it has no sound.
/// It opens no file until it is read, and may outlive `loaded`.
std::unique_ptr<SoundFeed> soundtrack_of(const LoadedScene& loaded);

/// The places in a scene's `sound` of the tracks that its end cuts off while they are heard.
std::vector<std::size_t> tracks_cut_off(const Scene& scene);

}  // namespace fxreel
