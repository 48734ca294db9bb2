#pragma once

#include <set>
#include <string_view>

#include "shader/tokens.hpp"

namespace fxreel {

// What published code counts on, and even the most lenient GLSL does not give.

/// The words of the newest GLSL that a source uses as names, which older ones or Godot's allow.
std::set<std::string_view> keywords_used_as_names(const Tokens& tokens);

/// Sets each local number or vector that has no initialiser to zero, as WebGL does each time that it is
/// reached.
Tokens with_locals_zeroed(const Tokens& tokens);

/// Takes `const` from globals that are worked out from variables or by functions, which some drivers allow.
void drop_false_consts(Tokens& tokens);

}  // namespace fxreel
