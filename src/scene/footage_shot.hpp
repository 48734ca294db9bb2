#pragma once

#include <optional>

#include "scene/document.hpp"

namespace fxreel {

/// Whether a shot's `scene` names a video or a still picture, by its ending.
bool names_footage(const Value& name);

/// A scene whose one layer, `footage`, fills the frame with it. Reports what is wrong and then returns
/// nothing.
std::optional<Document> footage_as_scene(const Value& name, const std::string& path_of_name, Assets& assets,
                                         Diagnostics& diagnostics);

}  // namespace fxreel
