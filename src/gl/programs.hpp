#pragma once

#include <map>
#include <string>
#include <utility>

#include "draw/paint.hpp"
#include "draw/shader_call.hpp"
#include "gl/functions.hpp"

namespace fxreel {

/// What every shader has; see common.vert and common.glsl.
struct CommonUniforms {
  Float4 pass{};
  Float4 window{};
  std::array<Float4, 3> input_windows{};
  bool has_windows = false;  // the target's texture, or an input's, holds only a part of it
};

/// The shader programs of one context, compiled when first used.
class Programs {
 public:
  explicit Programs(const Gl& gl) : gl_(gl) {}

  /// Selects a paint's program and sets its uniforms.
  void use(const Paint& paint, const CommonUniforms& common);

 private:
  GLuint build(const ShaderCall& call) const;
  GLuint compile(GLenum stage, const std::string& source, std::string_view file) const;

  const Gl& gl_;
  std::map<std::pair<std::string_view, std::string>, GLuint> programs_;  // by file and defines
};

}  // namespace fxreel
