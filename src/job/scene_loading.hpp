#pragma once

#include "job/common.hpp"
#include "scene/target_table.hpp"

namespace fxreel {

TargetTable target_table_of(const SceneOptions& options);

/// One for each device or target, or just one. Throws a usage `Failure` if the options contradict each other.
std::vector<SceneRequest> scene_requests(const std::string& scene, const SceneOptions& options,
                                         Quality quality = Quality::standard);

/// Loads them all before it fails, so that one run reports every error.
std::vector<LoadedScene> load_scenes(std::span<const SceneRequest> requests, Assets& assets,
                                     const EventHandler& tell);

/// Says what making it a loop did to a scene, if it is one.
void tell_of_loop(const LoadedScene& loaded, const EventHandler& tell);

/// Reports what the request's target would refuse in a clip of the whole scene.
void check_for_target(const SceneRequest& request, const LoadedScene& loaded, Diagnostics& diagnostics);

}  // namespace fxreel
