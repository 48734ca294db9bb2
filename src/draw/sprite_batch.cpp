#include "draw/sprite_batch.hpp"

namespace fxreel {

SpriteBatch::SpriteBatch(const Projection& projection, SpriteStyle style, std::size_t expected_count)
    : projection_(projection), style_(std::move(style)), half_output_(projection.size().as_vector() * 0.5) {
  if (style_.texture) {
    const Vec2 size = style_.texture->image.size().as_vector();
    proportions_ = size * (1 / std::max(size.x, size.y));
  }
  sprites_.reserve(expected_count);
}

Node SpriteBatch::finish() && {
  Paint paint{.shader = "sprite"};
  if (style_.texture) {
    paint.defines = {"TEXTURE"};
    paint.inputs = {{style_.texture, Sampling::mipmap}};
  } else {
    paint.defines = {style_.shape == SpriteShape::disc ? "DISC" : "SOFT_DISC"};
  }
  return Node(Primitives{std::make_shared<const Sprites>(std::move(sprites_)), std::move(paint)});
}

}  // namespace fxreel
