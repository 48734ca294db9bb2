#include "draw/sprite_batch.hpp"

#include "base/vector_image.hpp"

namespace fxreel {
namespace {

/// In pixels.
Vec2 largest_sprite(const Geometry& geometry) {
  Vec2 half;
  for_each_sprite_run(geometry, [&half](std::span<const Sprite> sprites) {
    for (const Sprite& sprite : sprites)
      half = {std::max<double>(half.x, sprite.half_width), std::max<double>(half.y, sprite.half_height)};
  });
  return half * 2;
}

}  // namespace

SpriteBatch::SpriteBatch(const Projection& projection, SpriteStyle style, std::size_t expected_count)
    : projection_(projection),
      style_(std::move(style)),
      half_output_(projection.size().as_vector() * 0.5),
      upright_(float4(projection.heading(0).x, projection.heading(0).y)),
      corner_reach_(std::abs(upright_[0]) + std::abs(upright_[1])) {
  if (style_.texture) {
    const Vec2 size = natural_size(*style_.texture) * reciprocal(style_.cells);
    proportions_ = style_.proportions.value_or(size * (1 / std::max(size.x, size.y)));
  }
  sprites_.reserve(expected_count);
}

void SpriteBatch::add(Vec3 center, double diameter, Color color, const SpritePose& pose) {
  constexpr double smallest = 1e-4;  // pixels; gives no light, and the shader divides by it
  const Projected head = projection_.project(center);
  if (head.w < nearest_w || color.a <= 0) return;
  Vec2 half_size = proportions_ * (diameter / 2 * projection_.pixels_per_point() / head.w);
  if (std::min(half_size.x, half_size.y) < smallest) return;

  Vec2 pixel = head.pixel();
  Vec2 direction = pose.angle == 0 ? Vec2{upright_[0], upright_[1]} : projection_.heading(pose.angle);
  if (pose.trail != Vec3{}) {
    const Projected tail = projection_.project(center - pose.trail);
    const Vec2 way = tail.w < nearest_w ? Vec2{} : pixel - tail.pixel();
    if (const double reach = length(way); reach > 0) {
      direction = way * (1 / reach);
      pixel = pixel - way * 0.5;
      half_size.x += reach / 2;
      stretched_ = true;
    }
  }
  const Vec2 from_middle = pixel - half_output_;
  const double margin = half_size.x + half_size.y + 2;
  if (!(std::abs(from_middle.x) <= half_output_.x + margin &&
        std::abs(from_middle.y) <= half_output_.y + margin))
    return;
  const Float4 place = float4(pixel.x, pixel.y, half_size.x, half_size.y);
  const Float4 look = float4(direction.x, direction.y, is_flip_book() ? pose.frame : -1);
  sprites_.push_back(
      {place[0], place[1], place[2], place[3], look[0], look[1], color.premultiplied(), look[2]});
}

void SpriteBatch::defer(std::size_t count, Filler fill) {
  auto pour = [blank = *this, count, fill = std::move(fill)](const SpriteTaker& take) {
    SpriteBatch run = blank;
    for (std::size_t first = 0; first < count; first += sprite_run) {
      run.sprites_.clear();

      fill(run, first, std::min(first + sprite_run, count));
      take(run.sprites_);
    }
  };
  stream_ = std::make_shared<const SpriteStream>(SpriteStream{count, std::move(pour)});
}

Node SpriteBatch::finish() && {
  Geometry geometry = stream_ ? Geometry(stream_) : std::make_shared<const Sprites>(std::move(sprites_));
  auto particles =
      particles_.empty() ? nullptr : std::make_shared<const std::vector<RandomKey>>(std::move(particles_));
  if (!style_.texture)
    return Node(
        Primitives{std::move(geometry), {shader::Sprite{style_.shape, stretched_}}, std::move(particles)});
  if (style_.texture->vector)
    style_.texture = sharp_at(style_.texture, largest_sprite(geometry) * style_.cells, style_.cells);
  const shader::TexturedSprite sprite{is_flip_book() ? std::optional(style_.cells) : std::nullopt};
  return Node(
      Primitives{std::move(geometry), {sprite, {{style_.texture, Sampling::mipmap}}}, std::move(particles)});
}

}  // namespace fxreel
