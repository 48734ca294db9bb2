#include "raster/facet.hpp"

#include "base/job_context.hpp"
#include "draw/projection.hpp"

namespace fxreel {

namespace {

using Corners = std::span<const Vertex* const>;

Vec2 pixel_of(const Vertex& vertex) { return {vertex.x / vertex.w, vertex.y / vertex.w}; }

Facet::Values values_of(const Vertex& vertex) {
  return {vertex.u,       vertex.v,       vertex.s,       vertex.t, vertex.color.r,
          vertex.color.g, vertex.color.b, vertex.color.a, 1};
}

/// Whether two triangles that share the first and the third corner are one parallelogram with one set of
/// values.
bool is_linear(const Vertex& a, const Vertex& b, const Vertex& c, const Vertex& d) {
  if (a.w != b.w || a.w != c.w || a.w != d.w || a.color != b.color || a.color != c.color ||
      a.color != d.color)
    return false;
  const auto fits = [&](float Vertex::*part) {
    const float size = std::abs(a.*part) + std::abs(b.*part) + std::abs(c.*part) + std::abs(d.*part);
    return std::abs(a.*part + c.*part - b.*part - d.*part) <= 3e-7F * size;
  };
  return fits(&Vertex::x) && fits(&Vertex::y) && fits(&Vertex::u) && fits(&Vertex::v) && fits(&Vertex::s) &&
         fits(&Vertex::t);
}

/// False if it covers no row of the area. Its corners are put on GL's grid of 256ths of a pixel.
bool set_edges(Corners corners, const PixelRect& area, Facet& facet) {
  std::array<Vec2, 4> places;
  Rect bounds = Rect::nothing();
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 exact = pixel_of(*corners[i]) * 256;
    if (!std::isfinite(exact.x + exact.y)) return false;
    places[i] = Vec2{std::floor(exact.x + 0.5), std::floor(exact.y + 0.5)} * (1.0 / 256);
    bounds.include(places[i]);
  }
  bounds = intersection(bounds, area.as_rect());
  if (bounds.empty()) return false;
  facet.bounds = bounds;
  facet.first_row = static_cast<int>(std::ceil(bounds.min.y - 0.5));
  facet.end_row = static_cast<int>(std::ceil(bounds.max.y - 0.5));
  facet.origin = {std::floor(bounds.min.x) + 0.5, facet.first_row + 0.5};

  facet.edges = {};
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const auto [top, bottom] =
        std::minmax(places[i], places[(i + 1) % corners.size()], [](Vec2 a, Vec2 b) { return a.y < b.y; });
    if (top.y < bottom.y) facet.edges[i] = {top.y, bottom.y, top.x, (bottom.x - top.x) / (bottom.y - top.y)};
  }
  return facet.first_row < facet.end_row;
}

/// False if it has no area.
bool set_values(Corners corners, float opacity, Facet& facet) {
  const std::array<const Vertex*, 3> three{corners[0], corners[1], corners.back()};
  const Vec2 first = pixel_of(*three[0]);
  const Vec2 one = pixel_of(*three[1]) - first;
  const Vec2 other = pixel_of(*three[2]) - first;
  const double span = cross(one, other);
  if (span == 0) return false;
  facet.winds_clockwise = span > 0;
  facet.is_in_perspective = three[0]->w != three[1]->w || three[0]->w != three[2]->w;

  facet.even_color.reset();
  if (const Premultiplied color = three[0]->color; color == three[1]->color && color == three[2]->color)
    facet.even_color = {color.r * opacity, color.g * opacity, color.b * opacity, color.a * opacity};
  facet.inset = 1;
  facet.uv_bounds = Rect::nothing();
  for (const Vertex* corner : corners) {
    facet.inset = std::min({facet.inset, corner->s, corner->t, 1 - corner->s, 1 - corner->t});
    facet.uv_bounds.include(Vec2{corner->u, corner->v});
  }

  std::array<Facet::Values, 3> values;
  std::array<double, 3> nearness{1, 1, 1};
  for (std::size_t i = 0; i < 3; ++i) {
    values[i] = values_of(*three[i]);
    if (facet.is_in_perspective) nearness[i] = 1.0 / three[i]->w;
  }
  const Vec2 by_one = Vec2{other.y, -other.x} * (1 / span);
  const Vec2 by_other = Vec2{-one.y, one.x} * (1 / span);
  for (std::size_t i = 0; i < Facet::value_count; ++i) {
    const double factor = i >= Facet::red && i <= Facet::alpha ? opacity : 1;
    const double start = values[0][i] * nearness[0];
    const Vec2 slope =
        by_one * (values[1][i] * nearness[1] - start) + by_other * (values[2][i] * nearness[2] - start);
    facet.at[i] = static_cast<float>((start + dot(slope, facet.origin - first)) * factor);
    facet.across[i] = static_cast<float>(slope.x * factor);
    facet.down[i] = static_cast<float>(slope.y * factor);
  }
  return true;
}

void visit_triangles(const Triangles& triangles, const PixelRect& area, float opacity,
                     const std::function<void(const Facet&)>& visit) {
  throw_if_stopped();
  Facet facet;
  for (std::span<const std::uint32_t> rest(triangles.indices); rest.size() >= 3;) {
    std::array<const Vertex*, 4> corners{&triangles.vertices[rest[0]], &triangles.vertices[rest[1]],
                                         &triangles.vertices[rest[2]]};
    const bool is_quad = rest.size() >= 6 && rest[3] == rest[0] && rest[4] == rest[2] &&
                         is_linear(*corners[0], *corners[1], *corners[2], triangles.vertices[rest[5]]);
    if (is_quad) corners[3] = &triangles.vertices[rest[5]];
    rest = rest.subspan(is_quad ? 6 : 3);
    const Corners used = Corners(corners).first(is_quad ? 4 : 3);
    if (set_edges(used, area, facet) && set_values(used, opacity, facet)) visit(facet);
  }
}

}  // namespace

double depth_ratio_of(const Geometry& geometry) {
  const auto* triangles = std::get_if<std::shared_ptr<const Triangles>>(&geometry);
  double ratio = 1;
  for (std::size_t i = 0; triangles != nullptr && i + 2 < (*triangles)->indices.size(); i += 3) {
    const auto w = [&](std::size_t corner) {
      return (*triangles)->vertices[(*triangles)->indices[i + corner]].w;
    };
    const auto [least, most] = std::minmax({w(0), w(1), w(2)});
    if (!(least > nearest_w)) return std::numeric_limits<double>::infinity();
    ratio = std::max<double>(ratio, most / least);
  }
  return ratio;
}

void for_each_facet(const Geometry& geometry, const PixelRect& area, float opacity,
                    const std::function<void(const Facet&)>& visit) {
  if (const auto* triangles = std::get_if<std::shared_ptr<const Triangles>>(&geometry))
    return visit_triangles(**triangles, area, opacity, visit);
  Triangles quads;
  for_each_sprite_run(geometry, [&](std::span<const Sprite> sprites) {
    quads.vertices.clear();
    quads.indices.clear();
    add_sprite_quads(sprites, quads);
    visit_triangles(quads, area, opacity, visit);
  });
}

}  // namespace fxreel
