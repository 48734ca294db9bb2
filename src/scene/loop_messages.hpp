#pragma once

#include <string>
#include <vector>

#include "scene/layer_directory.hpp"
#include "world/loop_fit.hpp"

namespace fxreel {

/// Adds a located warning for each obstacle.
void warn_of_obstacles(const LoopReport& report, const Scene& scene, const Value& document,
                       const LayerDirectory& directory, Diagnostics& diagnostics);

/// The period, and then a line for each change.
std::vector<std::string> loop_lines(const LoopReport& report, const Scene& scene);
/// All of it, for `--json`.
Value loop_as_value(const LoopReport& report, const Scene& scene);

}  // namespace fxreel
