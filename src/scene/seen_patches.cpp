#include "scene/seen_patches.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "scene/inked_share.hpp"
#include "view/picture_of.hpp"

namespace fxreel {
namespace {

constexpr int reach = 32'768;                // points from the origin; floats still resolve 1/100 there
constexpr std::size_t most_of_a_node = 400;  // a sample of this size stands for any more
constexpr double faintest = 0.02;

double strength_of(Premultiplied color) {
  return std::min(1.0F, std::max({color.r, color.g, color.b, color.a}));
}

/// Odd, so that it does not always hit the same triangle of a quad.
std::size_t stride_for(std::size_t count) { return (count / most_of_a_node) | 1U; }

class PatchFinder {
 public:
  PatchFinder(const Scene& scene, SeenPatches& found) : found_(found) {
    for (const SceneLayer& layer : scene.layers) {
      if (layer.behaviour->traits().stage == StepStage::particles) particle_layers_.insert(layer.full_name);
    }
  }

  void add(const Group& nodes, double opacity) {
    for (const Node& node : nodes) add(node, opacity * node.opacity);
  }

 private:
  void add(const Node& node, double opacity) {
    const auto* primitives = std::get_if<Primitives>(&node.content);
    if (const auto* shaded = std::get_if<Shaded>(&node.content)) primitives = &shaded->draw;
    if (const auto* group = std::get_if<Group>(&node.content)) {
      add(*group, opacity);
    } else if (const auto* masked = std::get_if<Masked>(&node.content)) {
      add(masked->nodes, opacity);
    } else if (const auto* filtered = std::get_if<Filtered>(&node.content)) {
      if (filtered->nodes) add(*filtered->nodes, opacity);
    } else if (const auto* map = std::get_if<LightMap>(&node.content)) {
      for (const LightMap::Lamp& lamp : map->lamps) keep(lamp.bounds, opacity, 1, found_.scenery);
    } else if (primitives != nullptr && particle_layers_.contains(node.layer)) {
      add_particles(primitives->geometry, share_of(primitives->paint), opacity);
    } else {
      keep(node.bounds, opacity, 1, found_.scenery);
    }
  }

  /// Of a particle's sides that shows anything.
  double share_of(const Paint& paint) {
    std::optional<Vec2> cells;
    if (const auto* sprite = std::get_if<shader::TexturedSprite>(&paint.shader))
      cells = sprite->cells.value_or(Vec2{1, 1});
    if (const auto* quad = std::get_if<shader::Particle>(&paint.shader)) {
      if (const auto* book = std::get_if<shader::Particle::Book>(&quad->art)) cells = book->cells;
    }
    if (!cells) return 1;
    const Texture& texture = *std::get<std::shared_ptr<const Texture>>(paint.inputs.front().source);
    const auto [entry, is_new] =
        found_.inked_shares.try_emplace(Hasher().add(texture.key).add(*cells).finish());
    if (is_new) entry->second = inked_share(texture.image, *cells);
    return entry->second;
  }

  void add_particles(const Geometry& geometry, double share, double opacity) {
    if (const auto* triangles = std::get_if<std::shared_ptr<const Triangles>>(&geometry))
      return add_triangles(**triangles, share, opacity);
    const std::size_t stride = stride_for(sprite_count(geometry));
    for_each_sprite_run(geometry, [&](std::span<const Sprite> sprites) {
      for (std::size_t i = 0; i < sprites.size(); i += stride) {
        const Sprite& sprite = sprites[i];
        // That of the ellipse in it, since a particle's corners are mostly clear.
        const Vec2 along = Vec2{sprite.direction_x, sprite.direction_y};
        const Vec2 sides{sprite.half_width, sprite.half_height};
        const Vec2 half{length(along * sides), length(left_of(along) * sides)};
        keep(Rect::centered(half * (2 * share)).moved({sprite.x, sprite.y}),
             opacity * strength_of(sprite.color), static_cast<double>(stride), found_.particles);
      }
    });
  }

  void add_triangles(const Triangles& triangles, double share, double opacity) {
    const std::size_t count = triangles.indices.size() / 3;
    const std::size_t stride = stride_for(count);
    for (std::size_t i = 0; i < count; i += stride) {
      Rect box = Rect::nothing();
      double strength = 0;
      for (const std::uint32_t index : std::span(triangles.indices).subspan(3 * i, 3)) {
        const Vertex& vertex = triangles.vertices[index];
        box.include(Vec2{vertex.x, vertex.y} * (1 / std::max<double>(vertex.w, nearest_w)));
        strength += strength_of(vertex.color) / 3;
      }
      keep(Rect::centered(box.size() * share).moved(box.center()), opacity * strength,
           static_cast<double>(stride) / 2, found_.particles);
    }
  }

  /// Weighs by the side and not the area, or a flash would outweigh all of its sparks. The root of the
  /// strength keeps the fading tip of a flame in the frame.
  static void keep(const Rect& pixels, double strength, double count, std::vector<SeenPatch>& patches) {
    const Vec2 size = pixels.size();
    if (pixels.empty() || !(strength >= faintest && size.x < reach && size.y < reach)) return;
    patches.push_back(
        {{{pixels.min.x - reach, reach - pixels.max.y}, {pixels.max.x - reach, reach - pixels.min.y}},
         count * std::sqrt(strength * size.x * size.y)});
  }

  SeenPatches& found_;
  std::set<std::string_view> particle_layers_;
};

}  // namespace

void SeenPatches::add(const World& world, Seconds time) {
  const Projection wide(world.scene().settings.canvas, Rect::centered({2 * reach, 2 * reach}),
                        {2 * reach, 2 * reach});
  const std::size_t before = particles.size();
  PatchFinder(world.scene(), *this).add(nodes_of(world, time, wide, {}), 1);
  if (particles.size() > before) ++moments;
}

}  // namespace fxreel
