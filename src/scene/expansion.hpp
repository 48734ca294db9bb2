#pragma once

#include <map>
#include <string>

#include "assets/assets.hpp"
#include "param/value.hpp"

namespace fxreel {

/// From the name `user/name` that a preset's only layer would have had, to its real one, `user`.
using Aliases = std::map<std::string, std::string>;

/// Lays each layer of a scene over its preset, and gives each a `name`.
///
/// An unnamed layer is called `parent/type#n`. A layer named inside a preset is called `user/name`,
/// after the layer that uses the preset, so that a preset can be used twice.
Aliases expand_layers(Value& scene, Assets& assets, Diagnostics& diagnostics);

}  // namespace fxreel
