#include "draw/trimming.hpp"

#include "draw/painted_rect.hpp"

namespace fxreel {
namespace {

struct Corner {
  Vertex vertex;
  Vec3 behind;  // see `RectView::fraction_behind`
};

using Polygon = std::vector<Corner>;

Corner between(const Corner& a, const Corner& b, double amount) {
  const auto part = [amount](float from, float to) {
    return static_cast<float>(mix<double>(from, to, amount));
  };
  const Vertex& p = a.vertex;
  const Vertex& q = b.vertex;
  const Premultiplied color{part(p.color.r, q.color.r), part(p.color.g, q.color.g),
                            part(p.color.b, q.color.b), part(p.color.a, q.color.a)};
  return {{part(p.x, q.x), part(p.y, q.y), part(p.w, q.w), part(p.u, q.u), part(p.v, q.v), 0, 0, color},
          mix(a.behind, b.behind, amount)};
}

Polygon inside_part(const Polygon& polygon, Vec3 plane) {
  Polygon kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Corner& next = polygon[(i + 1) % polygon.size()];
    const bool is_inside = dot(plane, polygon[i].behind) >= 0;
    if (is_inside) kept.push_back(polygon[i]);
    if (is_inside == (dot(plane, next.behind) >= 0)) continue;
    // Always from the inside out, so that the two triangles along an edge get the very same point.
    const Corner& in = is_inside ? polygon[i] : next;
    const Corner& out = is_inside ? next : polygon[i];
    const double height = dot(plane, in.behind);
    kept.push_back(between(in, out, height / (height - dot(plane, out.behind))));
  }
  return kept;
}

Vertex finished(Corner corner) {
  const double scale = 1 / std::max(corner.behind.z, 1e-9);
  corner.vertex.s = static_cast<float>(corner.behind.x * scale);
  corner.vertex.t = static_cast<float>(corner.behind.y * scale);
  return corner.vertex;
}

void add_fan(const Polygon& polygon, Triangles& triangles) {
  const auto first = static_cast<std::uint32_t>(triangles.vertices.size());
  for (const Corner& corner : polygon) triangles.vertices.push_back(finished(corner));
  for (std::uint32_t i = 2; i < polygon.size(); ++i)
    triangles.indices.insert(triangles.indices.end(), {first, first + i - 1, first + i});
}

}  // namespace

void trim_to(const RectView& view, Triangles& triangles) {
  const Vec2 pixel = view.lies_on_pixel_borders() ? Vec2{} : view.fraction_per_pixel();
  const Rect outline =
      unit_square.grown({std::min(pixel.x, widest_margin), std::min(pixel.y, widest_margin)});
  const std::array<Vec3, 4> planes{
      {{1, 0, -outline.min.x}, {-1, 0, outline.max.x}, {0, 1, -outline.min.y}, {0, -1, outline.max.y}}};

  constexpr auto outside = std::numeric_limits<std::uint32_t>::max();
  Triangles kept;
  std::vector<Corner> corners;
  std::vector<std::uint32_t> new_index;
  for (const Vertex& vertex : triangles.vertices) {
    corners.push_back({vertex, view.fraction_behind({{vertex.x, vertex.y}, vertex.w})});
    const bool is_inside =
        std::ranges::all_of(planes, [&](Vec3 p) { return dot(p, corners.back().behind) >= 0; });
    new_index.push_back(is_inside ? static_cast<std::uint32_t>(kept.vertices.size()) : outside);
    if (is_inside) kept.vertices.push_back(finished(corners.back()));
  }
  for (std::size_t i = 0; i < triangles.indices.size(); i += 3) {
    const std::span<const std::uint32_t> three(&triangles.indices[i], 3);
    if (std::ranges::all_of(three, [&](std::uint32_t index) { return new_index[index] != outside; })) {
      for (const std::uint32_t index : three) kept.indices.push_back(new_index[index]);
      continue;
    }
    Polygon polygon{corners[three[0]], corners[three[1]], corners[three[2]]};
    for (const Vec3 plane : planes) polygon = inside_part(polygon, plane);
    add_fan(polygon, kept);
  }
  triangles = std::move(kept);
}

}  // namespace fxreel
