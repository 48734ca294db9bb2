#include "shutter/travel.hpp"

#include <limits>

#include "draw/projection.hpp"

namespace fxreel {

namespace {

constexpr double unmeasured = std::numeric_limits<double>::infinity();
constexpr double edgeless = 0.1;  // how much of the motion of a plain light or a gradient shows

Vec2 pixel_of(const Vertex& vertex) { return Projected{{vertex.x, vertex.y}, vertex.w}.pixel(); }

/// Whether a paint's own numbers, and not only the vertices, can move what it shows.
bool moves_by_itself(const Shader& shader) {
  return std::holds_alternative<shader::Image>(shader) || std::holds_alternative<shader::Strip>(shader) ||
         std::holds_alternative<shader::Particle>(shader) || std::holds_alternative<shader::User>(shader) ||
         std::holds_alternative<shader::TexturedSprite>(shader);
}

/// Whether it reads a picture at its vertices' u and v.
bool is_mapped(const Paint& paint) {
  return !paint.inputs.empty() && !std::holds_alternative<shader::Light>(paint.shader);
}

/// A triangle may reach far beyond the screen, where a zoom moves it much faster. So its motion is followed
/// to the corners of what shows.
double triangle_travel(const std::array<Vertex, 3>& before, const std::array<Vertex, 3>& after, bool mapped,
                       const Rect& screen) {
  const auto is_behind = [](const Vertex& vertex) { return vertex.w < nearest_w; };
  if (std::ranges::any_of(before, is_behind) || std::ranges::any_of(after, is_behind)) return unmeasured;
  const Vec2 origin = pixel_of(before[0]);
  const Vec2 one = pixel_of(before[1]) - origin;
  const Vec2 other = pixel_of(before[2]) - origin;
  Rect shown = Rect::nothing();
  for (const Vertex& vertex : before) shown.include(pixel_of(vertex));
  if (intersection(shown, screen).empty()) return 0;

  const auto texel_of = [](const Vertex& vertex) { return Vec2{vertex.u, vertex.v}; };
  const Vec2 one_in_texels = texel_of(before[1]) - texel_of(before[0]);
  const Vec2 other_in_texels = texel_of(before[2]) - texel_of(before[0]);
  const double texel_area = cross(one_in_texels, other_in_texels);
  std::array<Vec2, 3> ways;
  double most = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    ways.at(i) = pixel_of(after.at(i)) - pixel_of(before.at(i));
    most = std::max(most, length(ways.at(i)));
    if (!mapped || std::abs(texel_area) < 1e-12) continue;
    const Vec2 slide = (texel_of(after.at(i)) - texel_of(before.at(i))) * (1 / texel_area);
    ways.at(i) = ways.at(i) - one * cross(slide, other_in_texels) - other * cross(one_in_texels, slide);
    most = std::max(most, length(ways.at(i)));
  }
  const double area = cross(one, other);
  if (intersection(shown, screen) == shown || std::abs(area) < 1) return most;

  double seen = 0;
  for (const Vec2 corner : intersection(shown, screen).corners()) {
    const Vec2 from_origin = (corner - origin) * (1 / area);
    seen = std::max(seen, length(ways[0] + (ways[1] - ways[0]) * cross(from_origin, other) +
                                 (ways[2] - ways[0]) * cross(one, from_origin)));
  }
  return std::min(most, seen);
}

/// For a shape that is cut into other pieces from one moment to the next.
double bounds_travel(const Rect& before, const Rect& after, const Rect& screen) {
  const Rect from = intersection(before, screen);
  const Rect to = intersection(after, screen);
  return from.empty() || to.empty() ? 0 : std::max(length(to.min - from.min), length(to.max - from.max));
}

double travel_of(const Primitives& before, const Primitives& after, const Rect& screen) {
  const auto* from = std::get_if<std::shared_ptr<const Triangles>>(&before.geometry);
  const auto* to = std::get_if<std::shared_ptr<const Triangles>>(&after.geometry);
  if (from == nullptr || to == nullptr || before.paint.shader.index() != after.paint.shader.index() ||
      (*from)->indices.size() != (*to)->indices.size())
    return unmeasured;
  Paint repainted = after.paint;
  repainted.smooth_edges = before.paint.smooth_edges;
  for (std::size_t i = 0; i < std::min(repainted.inputs.size(), before.paint.inputs.size()); ++i)
    repainted.inputs[i].sampling = before.paint.inputs[i].sampling;
  if (moves_by_itself(before.paint.shader) && key_of(before.paint) != key_of(repainted)) return unmeasured;

  const auto corners_at = [](const Triangles& triangles, std::size_t i) {
    return std::array{triangles.vertices[triangles.indices[i]], triangles.vertices[triangles.indices[i + 1]],
                      triangles.vertices[triangles.indices[i + 2]]};
  };
  double most = 0;
  for (std::size_t i = 0; i + 2 < (*from)->indices.size(); i += 3)
    most = std::max(
        most, triangle_travel(corners_at(**from, i), corners_at(**to, i), is_mapped(before.paint), screen));
  return most;
}

double travel_of(const VectorPath& before, const VectorPath& after, const Rect& screen) {
  const Rect near = screen.grown(Vec2{1, 1} * (before.stroke_width + before.spread));
  double most = 0;
  for (std::size_t i = 0; i < before.outline.size(); ++i) {
    const std::size_t next = (i + 1) % before.outline.size();
    Rect edge = Rect::nothing();
    edge.include(before.outline[i]);
    edge.include(before.outline[next]);
    if (intersection(edge.grown({1, 1}), near).empty()) continue;
    // What slides along an edge, as where one was clipped, changes nothing.
    const Vec2 along = before.outline[next] - before.outline[i];
    for (const std::size_t end : {i, next})
      most = std::max(most, std::abs(cross(along, after.outline[end] - before.outline[end])) /
                                std::max(length(along), 1e-3));
  }
  return most + std::abs(after.stroke_width - before.stroke_width) / 2 +
         std::abs(after.spread - before.spread);
}

double travel_of(const LightMap& before, const LightMap& after, const Rect& screen) {
  if (before.lamps.size() != after.lamps.size()) return unmeasured;
  double most = 0;
  for (std::size_t i = 0; i < before.lamps.size(); ++i) {
    const LightMap::Lamp& lamp = before.lamps[i];
    const bool is_plain = !lamp.shadows && std::get<shader::Light>(lamp.light.paint.shader).is_plain();
    most = std::max(most, travel_of(lamp.light, after.lamps[i].light, screen) * (is_plain ? edgeless : 1));
    // A wall may move while its light stands still.
    const auto key = [](const LightMap::Lamp& each) {
      return each.shadows ? Node(*each.shadows).content_key : Hash{};
    };
    if (most == 0 && key(lamp) != key(after.lamps[i])) return unmeasured;
  }
  return most;
}

double travel_of(const Offscreen& before, const Offscreen& after, const Rect& screen) {
  if (before.draws.size() != after.draws.size()) return unmeasured;
  double most = 0;
  for (std::size_t i = 0; i < before.draws.size(); ++i)
    most = std::max(most, travel_of(before.draws[i], after.draws[i], screen));
  return most;
}

}  // namespace

const TravelMeter::Detail& TravelMeter::detail_of(const Texture& texture) {
  constexpr std::size_t most_kept = 4'096;
  if (details_.size() > most_kept) details_.clear();
  const auto [entry, is_new] = details_.try_emplace(texture.key);
  if (!is_new) return entry->second;

  const Image& image = texture.image;
  const auto row_of = [&image](int y) {
    return std::as_bytes(image.row(std::clamp(y, 0, image.height() - 1)));
  };
  const auto level = [](std::byte byte) { return std::to_integer<int>(byte); };
  int bend = 0;
  int rim = 0;
  for (int y = 0; y < image.height(); ++y) {
    const auto [above, row, below] = std::array{row_of(y - 1), row_of(y), row_of(y + 1)};
    for (std::size_t i = 0; i < row.size(); ++i)
      bend = std::max(bend, std::abs(level(above[i]) - 2 * level(row[i]) + level(below[i])));
    for (std::size_t i = 0; i + 8 < row.size(); ++i)
      bend = std::max(bend, std::abs(level(row[i]) - 2 * level(row[i + 4]) + level(row[i + 8])));
    const bool is_outer = y == 0 || y + 1 == image.height();
    for (const std::span<const std::byte> side : {is_outer ? row : row.first(4), row.last(4)})
      rim = std::max(rim, level(*std::max_element(side.begin(), side.end())));
  }
  return entry->second = {std::min(bend / 255.0, 1.0), rim / 255.0};
}

/// Leaving out a blur makes an error that grows with the bend of the levels, and with the square of the way.
double TravelMeter::sharpness_of(const Node& node, const Rect& screen) {
  constexpr double full_contrast = 0.5;
  const auto* primitives = std::get_if<Primitives>(&node.content);
  if (primitives == nullptr) return 1;
  const Paint& paint = primitives->paint;
  const Rect corners = bounds_of(*std::get<std::shared_ptr<const Triangles>>(primitives->geometry));
  const bool hides_its_rim = intersection(corners, screen) == screen;
  if (const auto* light = std::get_if<shader::Light>(&paint.shader)) return light->is_plain() ? edgeless : 1;
  if (std::holds_alternative<shader::Gradient>(paint.shader) && hides_its_rim) {
    const std::vector<GradientStop>& stops = std::get<shader::Gradient>(paint.shader).stops;
    const auto is_abrupt = [](const GradientStop& a, const GradientStop& b) { return b.at - a.at < 0.02; };
    return std::ranges::adjacent_find(stops, is_abrupt) == stops.end() ? edgeless : 1;
  }
  const std::vector<Vertex>& quad =
      std::get<std::shared_ptr<const Triangles>>(primitives->geometry)->vertices;
  if (!std::holds_alternative<shader::Image>(paint.shader) || quad.size() != 4 ||
      paint.inputs.front().sampling == Sampling::nearest)
    return 1;

  const Texture& texture = *std::get<std::shared_ptr<const Texture>>(paint.inputs.front().source);
  const auto texels_a_pixel = [&](const Vertex& to) {
    return length(Vec2{to.u - quad[0].u, to.v - quad[0].v} * texture.image.size().as_vector()) /
           std::max(length(pixel_of(to) - pixel_of(quad[0])), 1e-6);
  };
  const double density = std::max(texels_a_pixel(quad[1]), texels_a_pixel(quad[3]));
  const Detail& detail = detail_of(texture);
  // A crop may have made a rim anywhere.
  const bool is_cropped = std::ranges::any_of(quad, [](const Vertex& corner) {
    return (corner.u > 0 && corner.u < 1) || (corner.v > 0 && corner.v < 1);
  });
  const double rim = hides_its_rim ? 0 : is_cropped ? 1 : detail.at_rim;
  const double bend =
      std::max(detail.within * density * std::max(density, 1.0), rim) * node.opacity * quad[0].color.a;
  return std::min(std::sqrt(bend / full_contrast), 1.0);
}

double TravelMeter::between(const Node& before, const Node& after, const Rect& screen) {
  if (before.blend != after.blend || before.content.index() != after.content.index()) return unmeasured;
  if (before.content_key == after.content_key) return 0;
  const double travel = std::visit(
      [&]<class Content>(const Content& from) {
        const auto& to = std::get<Content>(after.content);
        if constexpr (std::same_as<Content, VectorPath>) {
          return from.outline.size() == to.outline.size()
                     ? travel_of(from, to, screen)
                     : bounds_travel(before.bounds, after.bounds, screen);
        } else if constexpr (requires { travel_of(from, to, screen); }) {
          return travel_of(from, to, screen);
        } else {
          return std::same_as<Content, Shaded> ? unmeasured : 0;
        }
      },
      before.content);
  return travel > 0 && travel < unmeasured ? travel * sharpness_of(before, screen) : travel;
}

double shade_of(const Node& node) {
  Premultiplied color{1, 1, 1, 1};
  if (const auto* path = std::get_if<VectorPath>(&node.content)) color = path->color;
  if (const auto* primitives = std::get_if<Primitives>(&node.content);
      primitives != nullptr && !primitives->particles) {
    const auto* triangles = std::get_if<std::shared_ptr<const Triangles>>(&primitives->geometry);
    if (triangles != nullptr && !(*triangles)->vertices.empty()) color = (*triangles)->vertices.front().color;
  }
  return node.opacity * (0.4 * color.r + 0.8 * color.g + 0.2 * color.b + color.a) / 2.4;
}

}  // namespace fxreel
