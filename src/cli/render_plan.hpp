#pragma once

#include "cli/render_jobs.hpp"

namespace fxreel {

/// What `--plan` prints: each output with its frames and their names, and every file that is read.
Value plan_of(std::span<const RenderJob> jobs, const Assets& assets, Quality quality);

}  // namespace fxreel
