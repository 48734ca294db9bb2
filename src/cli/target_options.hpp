#pragma once

#include <vector>

#include "cli/command.hpp"
#include "scene/loader.hpp"
#include "scene/target_table.hpp"

namespace fxreel {
namespace option {

constexpr Option target{"--target", "NAME", Option::Count::any,
                        "A store's format, such as steam or app-store-iphone:portrait"};
constexpr Option target_file{"--target-file", "FILE", Option::Count::optional,
                             "Changes the stores' rules, or adds targets"};

}  // namespace option

TargetTable target_table_of(const Arguments& arguments);

/// One request for each target, at its size and rate; without a target, those given.
/// Throws a usage `Failure` if another option contradicts a target.
std::vector<SceneRequest> for_each_target(const Arguments& arguments, std::vector<SceneRequest> requests);

/// Reports what the request's target would refuse in a clip of the whole scene.
void check_for_target(const SceneRequest& request, const LoadedScene& loaded, Diagnostics& diagnostics);

}  // namespace fxreel
