#pragma once

#include <optional>

#include "draw/painter.hpp"
#include "shading/shader_site.hpp"
#include "shading/shader_use.hpp"

namespace fxreel {

/// A shader over the box of its site. Nothing, if that has no area.
std::optional<Node> shader_node(const ShaderUse& use, const ShaderSite& site);

/// A shader as the material of a layer's particles or strips. It is given the texture, if there is one.
void paint_with_shader(const ShaderUse& use, Triangles triangles, shader::User::Surface surface,
                       const std::shared_ptr<const Texture>& texture, const Moment& moment, Painter& painter);

}  // namespace fxreel
