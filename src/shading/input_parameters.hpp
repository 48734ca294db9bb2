#pragma once

#include <vector>

#include "param/shape.hpp"
#include "shader/user_shader.hpp"

namespace fxreel {

/// The inputs that a scene may set, as if a table had declared them.
std::vector<Parameter> parameters_of(const UserShader& shader);

}  // namespace fxreel
