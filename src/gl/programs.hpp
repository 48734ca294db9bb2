#pragma once

#include <map>
#include <string>
#include <utility>

#include "draw/paint.hpp"
#include "gl/functions.hpp"

namespace fxreel {

/// The shader programs of one context, compiled when first used.
class Programs {
 public:
  explicit Programs(const Gl& gl) : gl_(gl) {}

  /// Selects a paint's program and sets its uniforms, and `u_pass`, which every shader has.
  void use(const Paint& paint, const Float4& pass);

 private:
  GLuint build(const std::string& defines, Shader shader) const;
  GLuint compile(GLenum stage, const std::string& source, Shader shader) const;

  const Gl& gl_;
  std::map<std::pair<Shader, std::string>, GLuint> programs_;  // the text is the defines
};

}  // namespace fxreel
