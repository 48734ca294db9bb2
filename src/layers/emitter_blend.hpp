#pragma once

#include "base/color.hpp"
#include "base/image.hpp"
#include "draw/blend.hpp"

namespace fxreel {

/// OpenGL's factors, as a Particle Designer file picks two. After the first two, they are in the order of
/// their numbers, from 768.
enum class GameFactor {
  zero,
  one,
  src_color,
  one_minus_src_color,
  src_alpha,
  one_minus_src_alpha,
  dst_alpha,
  one_minus_dst_alpha,
  dst_color,
  one_minus_dst_color,
  src_alpha_saturate,
};
constexpr std::string_view names_of(GameFactor) {
  return "zero one src_color one_minus_src_color src_alpha one_minus_src_alpha dst_alpha one_minus_dst_alpha "
         "dst_color one_minus_dst_color src_alpha_saturate";
}

/// How to draw sprites so that they look as cocos2d shows a pair of factors on an opaque screen, where a
/// fragment is a premultiplied texel times a straight colour.
class GameBlend {
 public:
  GameBlend(GameFactor source, GameFactor destination);

  Blend blend() const { return blend_; }
  /// Whether a draw's opacity fades it to nothing.
  bool fades() const;
  /// What to give a `SpriteBatch` for a particle's colour.
  Color tint(Color color) const;
  Texture prepared(const Texture& texture) const;

 private:
  Blend blend_;
  bool weighs_texels_ = false;  // by their alpha, for the second time
  bool weighs_color_ = false;
};

}  // namespace fxreel
