#pragma once

#include <set>
#include <vector>

#include "world/scene.hpp"

namespace fxreel {

/// One in each shot and each transition, at any depth.
std::vector<FrameNumber> frames_in_shots(const Scene& scene);

/// A few dozen frames that between them miss little of a scene: evenly spaced over its first `span`
/// frames, and near the start and in the middle of each layer's time, and in the first shots.
std::set<FrameNumber> frames_to_survey(const Scene& scene, FrameNumber span);

}  // namespace fxreel
