#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/shared_options.hpp"
#include "render/output_name.hpp"

namespace fxreel {

/// What `{device}` stands for; nothing without `--device`.
std::optional<std::string> device_label(const Arguments& arguments, const SceneRequest& request);

/// A different name for each request, with `{device}` and `{target}` filled in. Throws a usage `Failure`.
std::vector<OutputName> output_names(const Arguments& arguments, const std::string& pattern,
                                     std::span<const SceneRequest> requests);

}  // namespace fxreel
