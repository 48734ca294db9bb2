#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <variant>
#include <vector>

#include "base/color.hpp"
#include "base/geometry.hpp"

// Geometry here is in pixels from the output's top left corner, y down.

namespace fxreel {

struct Vertex {
  float x = 0;  // times w
  float y = 0;  // times w
  float w = 1;  // distance from the eye, 1 at the canvas's plane
  float u = 0;  // for the paint, such as a place in its texture
  float v = 0;
  float s = 0;  // for smooth edges: 0 to 1 over a rectangle, pixels from the centre of a sprite
  float t = 0;
  Premultiplied color{1, 1, 1, 1};
};

struct Triangles {
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;

  /// Corners in order around the quad.
  void add_quad(const std::array<Vertex, 4>& corners);
  /// Whole pixels, for paints that read their input by pixel.
  void add_rect(const Rect& rect, Premultiplied color = {1, 1, 1, 1});
};

/// Everywhere, if one reaches behind the eye.
Rect bounds_of(const Triangles& triangles);

/// A particle on screen.
struct Sprite {
  float x = 0;
  float y = 0;
  float half_width = 0;  // along `direction`
  float half_height = 0;
  float direction_x = 1;  // a unit vector
  float direction_y = 0;
  Premultiplied color;
  float frame = -1;  // of a flip-book, if not negative
};

using Sprites = std::vector<Sprite>;
using SpriteTaker = std::function<void(std::span<const Sprite>)>;

/// How many sprites to work on at once, so that they stay in the CPU's cache.
constexpr std::size_t sprite_run = 2048;

/// Sprites that are too many to keep. The thread that draws them makes them, a run at a time.
struct SpriteStream {
  std::size_t count = 0;  // at most
  std::function<void(const SpriteTaker&)> pour;
};

using Geometry = std::variant<std::shared_ptr<const Triangles>, std::shared_ptr<const Sprites>,
                              std::shared_ptr<const SpriteStream>>;

/// Triangles have none.
std::size_t sprite_count(const Geometry& geometry);
void for_each_sprite_run(const Geometry& geometry, const SpriteTaker& take);

/// How far a sprite's quad reaches from its centre along one axis: smoothing needs room, and a sprite
/// under a pixel wide is spread over a whole one.
constexpr float sprite_reach(float half_side) { return std::max(half_side, 0.5F) + 0.5F; }

/// Quads, since GL points are capped in size and vanish with their centre on some drivers.
/// (u, v) is the sprite's half width and height. With a frame, u is that, and (s, t) runs from -1 to 1.
void add_sprite_quads(std::span<const Sprite> sprites, Triangles& triangles);

}  // namespace fxreel
