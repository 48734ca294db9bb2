#include "draw/primitives.hpp"

#include "draw/projection.hpp"

namespace fxreel {

void Triangles::add_quad(const std::array<Vertex, 4>& corners) {
  const auto first = static_cast<std::uint32_t>(vertices.size());
  vertices.insert(vertices.end(), corners.begin(), corners.end());
  indices.insert(indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
}

void Triangles::add_rect(const Rect& rect, Premultiplied color) {
  std::array<Vertex, 4> quad;
  std::ranges::transform(rect.corners(), quad.begin(), [&](Vec2 corner) {
    return Vertex{.x = static_cast<float>(corner.x), .y = static_cast<float>(corner.y), .color = color};
  });
  add_quad(quad);
}

Rect bounds_of(const Triangles& triangles) {
  Rect bounds = Rect::nothing();
  for (const Vertex& vertex : triangles.vertices) {
    if (vertex.w <= 0) return everywhere;
    bounds.include(Vec2{vertex.x / vertex.w, vertex.y / vertex.w});
  }
  return bounds;
}

std::size_t sprite_count(const Geometry& geometry) {
  if (const auto* stream = std::get_if<std::shared_ptr<const SpriteStream>>(&geometry))
    return (*stream)->count;
  const auto* sprites = std::get_if<std::shared_ptr<const Sprites>>(&geometry);
  return sprites != nullptr ? (*sprites)->size() : 0;
}

void for_each_sprite_run(const Geometry& geometry, const SpriteTaker& take) {
  if (const auto* stream = std::get_if<std::shared_ptr<const SpriteStream>>(&geometry))
    return (*stream)->pour(take);
  const std::size_t count = sprite_count(geometry);
  for (std::size_t first = 0; first < count; first += sprite_run) {
    const std::span sprites(*std::get<std::shared_ptr<const Sprites>>(geometry));
    take(sprites.subspan(first, std::min(sprite_run, count - first)));
  }
}

void add_sprite_quads(std::span<const Sprite> sprites, Triangles& triangles) {
  for (const Sprite& sprite : sprites) {
    const bool framed = sprite.frame >= 0;
    const auto corner = [&sprite, framed](float s, float t) {
      return Vertex{.x = sprite.x + s * sprite.direction_x - t * sprite.direction_y,
                    .y = sprite.y + s * sprite.direction_y + t * sprite.direction_x,
                    .u = framed ? sprite.frame : sprite.half_width,
                    .v = sprite.half_height,
                    .s = framed ? s / sprite.half_width : s,
                    .t = framed ? t / sprite.half_height : t,
                    .color = sprite.color};
    };
    const float along = sprite_reach(sprite.half_width);
    const float across = sprite_reach(sprite.half_height);
    triangles.add_quad(
        {corner(-along, -across), corner(along, -across), corner(along, across), corner(-along, across)});
  }
}

}  // namespace fxreel
