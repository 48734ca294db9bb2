#include "shutter/streaks.hpp"

#include <unordered_map>

#include "base/job_context.hpp"
#include "draw/projection.hpp"

namespace fxreel {

namespace {

const Primitives* primitives_of(const Node* node) {
  return node != nullptr ? std::get_if<Primitives>(&node->content) : nullptr;
}

Triangles quads_of(const Geometry& geometry) {
  if (const auto* triangles = std::get_if<std::shared_ptr<const Triangles>>(&geometry)) return **triangles;
  Triangles quads;
  for_each_sprite_run(geometry,
                      [&quads](std::span<const Sprite> sprites) { add_sprite_quads(sprites, quads); });
  return quads;
}

bool is_soft(const Shader& shader) {
  if (const auto* sprite = std::get_if<shader::Sprite>(&shader))
    return sprite->shape == SpriteShape::soft_disc;
  const auto* particle = std::get_if<shader::Particle>(&shader);
  const auto* shape = particle != nullptr ? std::get_if<SpriteShape>(&particle->art) : nullptr;
  return shape != nullptr && *shape == SpriteShape::soft_disc && !particle->erosion && !particle->flow;
}

/// A quad as its centre and the ways from there to the middles of two sides, in pixels.
struct Axes {
  Axes(const Triangles& triangles, std::size_t quad) {
    const auto corner = [&](std::size_t i) {
      const Vertex& vertex = triangles.vertices[4 * quad + i];
      return Projected{{vertex.x, vertex.y}, std::max<double>(vertex.w, nearest_w)}.pixel();
    };
    center = (corner(0) + corner(2)) * 0.5;
    along = (corner(1) - corner(0)) * 0.5;
    across = (corner(3) - corner(0)) * 0.5;
  }

  /// Of the ellipse within it.
  double radius_along(Vec2 way) const {
    return length(way) > 0 ? length(Vec2{dot(along, way), dot(across, way)}) / length(way) : 0;
  }

  Vec2 center;
  Vec2 along;
  Vec2 across;
};

/// The shorter of the two, since the other may be a leap back to the far side of a field.
Vec2 step_between(const std::optional<Vec2>& before, Vec2 now, const std::optional<Vec2>& after) {
  if (!before || !after) return after ? *after - now : before ? now - *before : Vec2{};
  return length(now - *before) < length(*after - now) ? now - *before : *after - now;
}

}  // namespace

bool Streaks::can_follow(const AtEachMoment<const Node*>& nodes) {
  std::optional<std::size_t> shader;
  return std::ranges::all_of(nodes, [&shader](const Node* node) {
    const Primitives* primitives = primitives_of(node);
    if (primitives == nullptr) return node == nullptr;
    if (!shader) shader = primitives->paint.shader.index();
    return primitives->particles && shader == primitives->paint.shader.index();
  });
}

Streaks::Streaks(const AtEachMoment<const Node*>& nodes, double pixel) {
  const auto hash = [](RandomKey key) { return static_cast<std::size_t>(key.uniform(0) * 0x1p53); };
  std::unordered_map<RandomKey, std::size_t, decltype(hash)> numbers;
  std::vector<AtEachMoment<std::optional<Vec2>>> tracks;
  bool soft = false;
  for (std::size_t moment = 0; moment < shutter_moments; ++moment) {
    throw_if_stopped();
    const Primitives* primitives = primitives_of(nodes[moment]);
    if (primitives == nullptr) continue;
    soft = is_soft(primitives->paint.shader);
    triangles_[moment] = quads_of(primitives->geometry);
    for (const RandomKey particle : *primitives->particles) {
      const std::size_t track = numbers.try_emplace(particle, numbers.size()).first->second;
      tracks.resize(numbers.size());
      const Vec2 center = Axes(triangles_[moment], quads_[moment].size()).center;
      tracks[track][moment] = center;
      quads_[moment].push_back({.center = center, .track = track});
    }
  }

  const double small = 3 * pixel + 1;  // a radius within which no edge or texture shows
  paces_.resize(tracks.size());
  std::vector<bool> is_sharp(tracks.size());
  for (std::size_t moment = 0; moment < shutter_moments; ++moment) {
    for (std::size_t i = 0; i < quads_[moment].size(); ++i) {
      Quad& quad = quads_[moment][i];
      const AtEachMoment<std::optional<Vec2>>& track = tracks[quad.track];
      quad.step = step_between(moment > 0 ? track[moment - 1] : std::nullopt, quad.center,
                               moment + 1 < shutter_moments ? track[moment + 1] : std::nullopt);
      const Axes axes(triangles_[moment], i);
      quad.radius = std::max(axes.radius_along(quad.step) - 0.5, 0.5);  // less the room for smoothing
      paces_[quad.track] = std::max(paces_[quad.track], length(quad.step) / quad.radius);
      if (soft || std::min(length(axes.along), length(axes.across)) < small) continue;
      is_sharp[quad.track] = true;
      sharp_travel_ = std::max(sharp_travel_, length(quad.step) * shutter_moments);
    }
  }
  // One that clears its own width between moments is a streak, whatever its size.
  for (std::size_t track = 0; track < tracks.size(); ++track) {
    if (is_sharp[track] && paces_[track] < 1) paces_[track] = -1;
  }
}

std::array<Vertex, 4> Streaks::streak_of(std::size_t index, ShutterSpan piece, ShutterSpan whole) const {
  const std::size_t moment = piece.middle();
  const Quad& quad = quads_[moment][index];
  // A short streak spreads its light as far as the motion would. Long ones are as long again, so that
  // neighbours add up evenly.
  const double radii = paces_[quad.track] < 0 ? 0 : length(quad.step) * (piece.to - piece.from) / quad.radius;
  const double stretch = std::sqrt(1 + radii * radii * std::clamp(radii * 0.3, 0.45, 1.2));
  const Vec2 way = radii > 0 ? quad.step * (1 / length(quad.step)) : Vec2{};
  const Vec2 shift =
      radii > 0 ? quad.step * ((piece.from + piece.to - 1) / 2 - static_cast<double>(moment)) : Vec2{};
  const auto share = static_cast<float>((piece.to - piece.from) / (whole.to - whole.from) / stretch);

  std::array<Vertex, 4> corners;
  std::copy_n(&triangles_[moment].vertices[4 * index], 4, corners.begin());
  for (Vertex& corner : corners) {
    const Vec2 from_center = Vec2{corner.x, corner.y} - quad.center * corner.w;
    const Vec2 move = way * (dot(from_center, way) * (stretch - 1)) + shift * corner.w;
    corner.x += static_cast<float>(move.x);
    corner.y += static_cast<float>(move.y);
    corner.color = {corner.color.r * share, corner.color.g * share, corner.color.b * share,
                    corner.color.a * share};
  }
  return corners;
}

Triangles Streaks::during(ShutterSpan span) const {
  const double moments = span.to - span.from;
  const std::array<std::vector<ShutterSpan>, 3> cuts{std::vector{span}, span.in_parts(3), span.by_moments()};
  const auto cut_for = [moments](double pace) -> std::size_t {
    return pace * moments < 2.5 ? 0 : pace * moments < 7.5 && moments > 3 ? 1 : 2;
  };
  Triangles streaks;
  for (std::size_t cut = 0; cut < cuts.size(); ++cut) {
    for (const ShutterSpan piece : cuts.at(cut)) {
      const std::size_t moment = piece.middle();
      for (std::size_t i = 0; i < quads_[moment].size(); ++i) {
        if (cut_for(paces_[quads_[moment][i].track]) == cut) streaks.add_quad(streak_of(i, piece, span));
      }
    }
  }
  return streaks;
}

}  // namespace fxreel
