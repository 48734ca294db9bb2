#pragma once

#include "import/formats/parsed_file.hpp"
#include "import/godot/files/object.hpp"

namespace fxreel::godot {

/// Sets a layer's `blend` from a `CanvasItemMaterial`. The material may be null.
void add_blend(const Object::Shared& material, Value& layer);

/// Whether lights and a `CanvasModulate` reach what has this material.
bool is_shaded(const Object::Shared& material);

/// Whether it is a `ShaderMaterial` that names a shader, even one that is missing.
bool has_shader(const Object::Shared& material);

/// The `file` and `inputs` of a `ShaderMaterial`. Nothing for any other, and after a warning for a shader
/// that cannot run. `subject`, if not null, is the image that it reads as `TEXTURE`.
std::optional<Value> shader_of(const Object::Shared& material, const Value& subject,
                               const ImportContext& context);

/// The same for a shader that multiplies an image by a colour brighter than white.
Value brightening_shader(Color gain, const Value& subject);

}  // namespace fxreel::godot
