#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "job/common.hpp"
#include "output/output_name.hpp"

namespace fxreel {

/// Throws a usage `Failure` if a name that is to be written has a `{placeholder}` but the `known` ones. The
/// braces of a folder that exists already are part of its name.
void refuse_placeholders(RequestField field, const std::string& text,
                         const std::vector<std::string>& known = {});

/// What `{device}` stands for; nothing if none was named.
std::optional<std::string> device_label(const SceneOptions& options, const SceneRequest& request);

/// A different name for each request, with `{device}` and `{target}` filled in. Throws a usage `Failure`.
std::vector<OutputName> output_names(const SceneOptions& options, const std::string& pattern,
                                     std::span<const SceneRequest> requests);

}  // namespace fxreel
