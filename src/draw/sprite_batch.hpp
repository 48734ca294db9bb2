#pragma once

#include "base/units.hpp"
#include "draw/picture.hpp"
#include "draw/projection.hpp"

namespace fxreel {

struct SpriteStyle {
  SpriteShape shape = SpriteShape::disc;
  std::shared_ptr<const Texture> texture;  // replaces the shape; its longer side spans the diameter
  Vec2 cells{1, 1};                        // the columns and rows of a texture that is a flip-book
  std::optional<Vec2> proportions;  // a textured sprite's sides in diameters, in place of the texture's own
};

/// How a sprite differs from an upright one.
struct SpritePose {
  Degrees angle = 0;  // unless it has a trail
  Vec3 trail;         // stretches it back over this much of its way, with its +x ahead
  int frame = 0;      // of a flip-book, row by row from the top left
};

/// Collects particles as sprites that face the viewer, leaving out those that cannot be seen.
class SpriteBatch {
 public:
  SpriteBatch(const Projection& projection, SpriteStyle style, std::size_t expected_count);

  /// In canvas space.
  void add(Vec3 center, double diameter, Color color) {
    const Projected point = projection_.project(center);
    if (point.w < nearest_w || color.a <= 0 || diameter <= 0) return;
    const Vec2 pixel = point.pixel();
    const double radius = diameter / 2 * projection_.pixels_per_point() / point.w;
    const Vec2 from_middle = pixel - half_output_;
    const double margin = radius * corner_reach_ + 1;
    if (std::abs(from_middle.x) > half_output_.x + margin ||
        std::abs(from_middle.y) > half_output_.y + margin)
      return;
    const Float4 place = float4(pixel.x, pixel.y, radius * proportions_.x, radius * proportions_.y);
    sprites_.push_back(
        {place[0], place[1], place[2], place[3], upright_[0], upright_[1], color.premultiplied()});
  }

  void add(Vec3 center, double diameter, Color color, const SpritePose& pose);

  /// Says whose the sprite is that was just added, if one was.
  void identify(RandomKey particle) {
    if (particles_.size() < sprites_.size()) particles_.push_back(particle);
  }

  /// Adds the particles from one number up to another. It must own all that it reads.
  using Filler = std::function<void(SpriteBatch&, std::size_t, std::size_t)>;
  /// In place of `add`, for very many with no trails: leaves them to the thread that draws.
  void defer(std::size_t count, Filler fill);

  bool empty() const { return sprites_.empty() && !stream_; }
  Node finish() &&;

 private:
  bool is_flip_book() const { return style_.texture && style_.cells != Vec2{1, 1}; }

  Projection projection_;
  SpriteStyle style_;
  Vec2 half_output_;
  Float4 upright_;       // the canvas's +x in pixels
  double corner_reach_;  // in radii, along either axis of the output
  Vec2 proportions_{1, 1};
  bool stretched_ = false;
  Sprites sprites_;
  std::vector<RandomKey> particles_;
  std::shared_ptr<const SpriteStream> stream_;
};

}  // namespace fxreel
