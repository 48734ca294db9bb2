#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "draw/paint.hpp"

namespace fxreel {

/// A paint in GLSL's terms. Only here do the shaders' parameters have names and places.
struct ShaderCall {
  /// A `vec4`, or an array of them.
  struct Uniform {
    std::string name;
    std::vector<Float4> values;
  };

  ShaderCall() = default;
  explicit ShaderCall(const Paint& paint);

  std::string file;                // gl/shaders/FILE.frag
  std::vector<std::string> parts;  // each gl/shaders/PART.glsl, which stand before it
  std::string defines;             // lines; each text compiles to its own program
  std::vector<Uniform> uniforms;
  std::shared_ptr<const UserProgram> user;  // whose stages stand after gl/shaders/user.glsl
};

}  // namespace fxreel
