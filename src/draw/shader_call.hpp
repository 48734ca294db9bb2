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
    const char* name;
    std::vector<Float4> values;
  };

  explicit ShaderCall(const Paint& paint);

  std::string_view file;                // gl/shaders/FILE.frag
  std::vector<std::string_view> parts;  // each gl/shaders/PART.glsl, which stand before it
  std::string defines;                  // lines; each text compiles to its own program
  std::vector<Uniform> uniforms;
};

}  // namespace fxreel
