#include "draw/folds.hpp"

#include <map>
#include <utility>

#include "draw/projection.hpp"

namespace fxreel {
namespace {

using Three = std::array<std::uint32_t, 3>;

Vec2 pixel_of(const Vertex& vertex) { return Projected{{vertex.x, vertex.y}, vertex.w}.pixel(); }

/// 1 or -1 for the two ways round on screen; 0 if it is too thin to tell or passes the eye.
int facing_of(const Three& corners, const std::vector<Vertex>& vertices) {
  if (std::ranges::any_of(corners, [&](std::uint32_t i) { return vertices[i].w < nearest_w; })) return 0;
  const Vec2 first = pixel_of(vertices[corners[0]]);
  const double area = cross(pixel_of(vertices[corners[1]]) - first, pixel_of(vertices[corners[2]]) - first);
  constexpr double least = 2e-3;  // square pixels; below it, rounding decides the sign
  if (std::abs(area) < least) return 0;
  return area > 0 ? 1 : -1;
}

/// Along one edge of a triangle.
void add_fringe(std::uint32_t from, std::uint32_t to, int facing, double front, Triangles& triangles) {
  const Vec2 along = pixel_of(triangles.vertices[to]) - pixel_of(triangles.vertices[from]);
  const Vec2 outward = Vec2{along.y, -along.x} * (facing / length(along));
  const auto faded = static_cast<std::uint32_t>(triangles.vertices.size());
  for (const std::uint32_t end : {from, to}) {
    Vertex vertex = triangles.vertices[end];
    vertex.x += static_cast<float>(outward.x) * vertex.w;
    vertex.y += static_cast<float>(outward.y) * vertex.w;
    vertex.color = {};
    triangles.vertices.push_back(vertex);
  }
  std::array corners{to, from, faded, to, faded, faded + 1};
  if (facing * front > 0) std::ranges::reverse(corners);
  triangles.indices.insert(triangles.indices.end(), corners.begin(), corners.end());
}

}  // namespace

void feather_folds(Triangles& triangles, double front) {
  const std::vector<std::uint32_t> indices = std::exchange(triangles.indices, {});
  const auto corners_at = [&indices](std::size_t i) {
    return Three{indices[i], indices[i + 1], indices[i + 2]};
  };

  // Only an edge between two vertices that touch both sides can be a fold, which spares looking up the rest.
  constexpr unsigned both_sides = 3;
  std::vector<int> facings;
  std::vector<unsigned> sides(triangles.vertices.size());
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const int facing = facings.emplace_back(facing_of(corners_at(i), triangles.vertices));
    if (facing == 0) continue;
    for (const std::uint32_t corner : corners_at(i)) sides[corner] |= facing > 0 ? 1U : 2U;
  }

  // The fringe follows the later of the two triangles, which is the one on top.
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> earlier_facings;
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const Three corners = corners_at(i);
    const int facing = facings[i / 3];
    triangles.indices.insert(triangles.indices.end(), corners.begin(), corners.end());
    for (std::size_t edge = 0; edge < 3; ++edge) {
      const std::uint32_t from = corners.at(edge);
      const std::uint32_t to = corners.at((edge + 1) % 3);
      if ((sides[from] & sides[to]) != both_sides) continue;
      const int other = earlier_facings.try_emplace(std::minmax(from, to), facing).first->second;
      if (other * facing < 0) add_fringe(from, to, facing, front, triangles);
    }
  }
}

}  // namespace fxreel
