#pragma once

#include <map>

#include "draw/passes.hpp"
#include "gl/functions.hpp"

namespace fxreel {

struct TexelFormat {
  GLint stored;
  GLenum channels;
  GLenum type;
  std::string_view words;
};

TexelFormat format_for(Precision precision);

/// The images, masks and targets of one context.
class Textures {
 public:
  explicit Textures(const Gl& gl) : gl_(gl), largest_side_(gl.largest_texture()) {}

  /// Binds an input to a texture unit, which it makes the active one, and uploads it if need be.
  void bind(const Input& input, GLuint unit = 0);
  /// Makes the target if it is new or has changed. That uses the active texture unit.
  GLuint framebuffer(const RenderTarget& target);
  /// As it was last drawn to.
  const RenderTarget& target(RenderTargetId id) const { return targets_.at(id).target; }
  /// Call between plans. Frees images that the last one did not use: at once if nobody holds them any
  /// more, as with frames of footage, and otherwise once they take much memory.
  void tidy();

 private:
  struct Upload {
    std::weak_ptr<const Texture> source;
    GLuint texture = 0;
    std::size_t bytes = 0;
    bool has_mipmaps = false;
    bool used = false;
  };

  struct Attachment {
    RenderTarget target;
    GLuint texture = 0;
    GLuint framebuffer = 0;
  };

  void bind_image(const std::shared_ptr<const Texture>& texture, Sampling sampling);
  void bind_mask(const Mask& mask);
  /// Makes the texture on first use.
  void bind_name(GLuint& texture) const;

  const Gl& gl_;
  int largest_side_;
  std::map<Hash, Upload> images_;
  std::map<RenderTargetId, Attachment> targets_;
  GLuint mask_ = 0;
  std::vector<GLuint> samplers_;  // by unit
};

}  // namespace fxreel
