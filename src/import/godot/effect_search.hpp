#pragma once

#include <string>
#include <string_view>

#include "base/diagnostics.hpp"

namespace fxreel::godot {

/// What a file is if a search for effects should pass over it, such as "a Godot resource". Empty for a scene
/// with an effect, and for one that is too broken to tell. It only skims, since most of a game is no effect.
std::string kind_if_no_effect(std::string_view bytes, const std::shared_ptr<const Source>& source);

}  // namespace fxreel::godot
