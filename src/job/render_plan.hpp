#pragma once

#include "job/render_outputs.hpp"

namespace fxreel {

/// What `--plan` prints: each output with its frames and their names, and every file that is read.
Value plan_of(std::span<const PlannedOutput> jobs, const Assets& assets, Quality quality);

}  // namespace fxreel
