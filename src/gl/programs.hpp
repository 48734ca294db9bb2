#pragma once

#include <map>
#include <string>
#include <tuple>

#include "draw/paint.hpp"
#include "draw/shader_call.hpp"
#include "gl/functions.hpp"

namespace fxreel {

/// What every shader has; see common.vert and common.glsl.
struct CommonUniforms {
  Float4 pass{};
  Float4 window{};
  std::array<Float4, 3> input_windows{};
  Float4 probe{};            // see user.frag
  bool has_windows = false;  // the target's texture, or an input's, holds only a part of it
};

/// The shader programs of one context, compiled when first used.
class Programs {
 public:
  explicit Programs(const Gl& gl) : gl_(gl) {}

  /// Selects a program and sets its uniforms, for so many inputs.
  void use(const ShaderCall& call, std::size_t inputs, const CommonUniforms& common);

 private:
  GLuint build(const ShaderCall& call, const std::string& defines) const;
  void drop_users_programs();
  GLuint compile(GLenum stage, const std::string& source, const ShaderCall& call) const;

  const Gl& gl_;
  std::map<std::tuple<Hash, std::string, std::string>, GLuint>
      programs_;  // by the user's key, file and defines
  std::size_t users_programs_ = 0;
};

}  // namespace fxreel
