#include "draw/particle_quad.hpp"

#include "draw/painted_rect.hpp"

namespace fxreel {

Vec2 add_particle_quad(const ParticleQuad& quad, const Projection& projection, Triangles& triangles) {
  const Projected center = projection.project(quad.center);
  if (center.w < nearest_w || quad.color.a <= 0) return {};
  const Projected right = projection.project(quad.center + quad.right) - center;
  const Projected down = projection.project(quad.center - quad.up) - center;
  const Vec2 pixel = steps_per_pixel(center, right, down);
  if (!(std::max(pixel.x, pixel.y) < widest_margin) || std::min(pixel.x, pixel.y) <= 0)
    return {};  // it is edge on, or gives no light
  // As for a sprite, smoothing needs room, and a side under a pixel is spread over a whole one.
  const auto reach = [&quad](double step) { return std::max(1 + quad.bulge, step / 2) + step / 2; };
  std::array<Vertex, 4> corners;
  Rect bounds = Rect::nothing();
  std::ranges::transform(
      Rect::centered({2 * reach(pixel.x), 2 * reach(pixel.y)}).corners(), corners.begin(), [&](Vec2 place) {
        const Projected point = center + right * place.x + down * place.y;
        bounds.include(point.w < nearest_w ? everywhere : Rect{point.pixel(), point.pixel()});
        return vertex_at(point, quad.codes, place, quad.color.premultiplied());
      });
  if (intersection(bounds, {{}, projection.size().as_vector()}).empty()) return {};
  triangles.add_quad(corners);
  return reciprocal(pixel) * 2;
}

}  // namespace fxreel
