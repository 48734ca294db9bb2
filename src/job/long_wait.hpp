#pragma once

#include <string_view>

#include "job/events.hpp"
#include "render/frame_list.hpp"
#include "world/scene.hpp"

namespace fxreel {

/// Says so if much must be simulated before there is anything to show for a time. Throws an input `Failure`
/// if that is more steps than the limit.
void warn_of_long_wait(std::string_view label, const Scene& scene, OutputTime time, const EventHandler& tell);
/// The same for the longest wait for any of these frames.
void warn_of_long_wait(std::string_view label, const Scene& scene, const FrameList& frames,
                       const EventHandler& tell);

}  // namespace fxreel
