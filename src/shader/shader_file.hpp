#pragma once

#include <filesystem>
#include <string>

#include "shader/conventions.hpp"

namespace fxreel {

/// Without .json, which Shadertoy exports.
std::span<const std::string_view> shader_endings();

/// Compiles a shader in any convention, which it tells by the content. Throws `InvalidInput`.
UserShader load_shader(const ShaderText& text, const ShaderParts& parts, InputFiles& files);

/// What a file with a shader's ending is if it cannot run by itself: "a vertex shader". Empty if it can, or
/// is too broken to tell.
std::string kind_of_shader_neighbour(const ShaderText& text);

}  // namespace fxreel
