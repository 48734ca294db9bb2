#pragma once

#include "scene/loader.hpp"

namespace fxreel {

/// Warns of each text, in a scene or its shots, that comes to rest across the edge of the frame or the safe
/// area. `version` is what to call the scene's variant, if anything.
void warn_of_stray_text(const LoadedScene& loaded, const std::string& version, Diagnostics& diagnostics);

/// How much of the frame the texts of a scene and its shots cover at a time, each by its opacity.
double share_of_text(const std::shared_ptr<const Scene>& scene, const Stage& stage, OutputTime time);

}  // namespace fxreel
