#pragma once

#include "job/render_outputs.hpp"

namespace fxreel {

/// What the frames of a request's `index`-th output record of their origin.
FrameJob frame_job_of(const RenderRequest& request, std::size_t index, const PlannedOutput& render);

/// Loads the scene of frames that have sound as it was when they were rendered, or throws an input `Failure`.
LoadedScene scene_behind(const FrameJob& job, const OutputName& frames, Assets& assets);

}  // namespace fxreel
