#pragma once

#include <set>

#include "sim/scene.hpp"

namespace fxreel {

/// A few dozen frames that between them miss little of a scene: evenly spaced over its first `span`
/// frames, and near the start and in the middle of each layer's time, and in each shot and transition.
std::set<FrameNumber> frames_to_survey(const Scene& scene, FrameNumber span);

}  // namespace fxreel
