#include "draw/picture.hpp"

#include <atomic>

#include "draw/projection.hpp"
#include "draw/shader_call.hpp"

namespace fxreel {
namespace {

template <class T>
void add_object(Hasher& hasher, const T& object) {
  hasher.add_memory(std::span(&object, 1));
}

void add_paint(Hasher& hasher, const Paint& paint) {
  const ShaderCall call(paint);
  hasher.add(call.file).add(call.defines);
  for (const ShaderCall::Uniform& uniform : call.uniforms) hasher.add_memory(std::span(uniform.values));
  for (const Input& input : paint.inputs) {
    if (const auto* index = std::get_if<OffscreenIndex>(&input.source)) {
      add_object(hasher, *index);
    } else {
      hasher.add(std::get<std::shared_ptr<const Texture>>(input.source)->key);
    }
    add_object(hasher, input.sampling);
  }
}

Rect measure(const Triangles& triangles, Hasher& hasher) {
  hasher.add_memory(std::span(triangles.vertices)).add_memory(std::span(triangles.indices));
  return bounds_of(triangles);
}

Rect measure(const Sprites& sprites, Hasher& hasher) {
  hasher.add_memory(std::span(sprites));
  Rect bounds = Rect::nothing();
  for (const Sprite& sprite : sprites) {
    const double reach = sprite_reach(sprite.half_width) + sprite_reach(sprite.half_height);  // at any angle
    bounds.include(Rect{{sprite.x - reach, sprite.y - reach}, {sprite.x + reach, sprite.y + reach}});
  }
  return bounds;
}

/// Nothing is known of it until it is poured, so it equals no other.
Rect measure(const SpriteStream& /*stream*/, Hasher& hasher) {
  static std::atomic<std::uint64_t> streams = 0;
  hasher.add(static_cast<Hash>(++streams));
  return everywhere;
}

Rect measure(const Primitives& primitives, Hasher& hasher) {
  add_paint(hasher, primitives.paint);
  return std::visit([&](const auto& geometry) { return measure(*geometry, hasher); }, primitives.geometry);
}

}  // namespace

Node::Node(Primitives primitives) {
  Hasher hasher;
  bounds = measure(primitives, hasher);
  content_key = hasher.finish();
  content = std::move(primitives);
}

Node::Node(VectorPath path) {
  Hasher hasher;
  hasher.add_memory(std::span<const Vec2>(path.outline)).add(path.stroke_width);
  hasher.add_memory(std::span<const std::size_t>(path.breaks)).add(path.spread);
  add_object(hasher, path.hollow);
  add_object(hasher, path.closed);
  add_object(hasher, path.color);
  for (const Vec2 point : path.outline) bounds.include(point);
  bounds = bounds.grown(Vec2{1, 1} * (path.stroke_width + path.spread));  // room for mitred corners
  content_key = hasher.finish();
  content = std::move(path);
}

Node::Node(Group group) {
  Hasher hasher;
  for (const Node& node : group) {
    hasher.add(node.key());
    bounds.include(node.bounds);
  }
  content_key = hasher.finish();
  content = std::move(group);
}

Node::Node(Offscreen offscreen) {
  Hasher hasher;
  for (const Offscreen::Source& source : offscreen.sources) {
    hasher.add(source.size.as_vector());
    for (const Node& node : source.nodes) hasher.add(node.key());
  }
  for (const Primitives& draw : offscreen.draws) bounds.include(measure(draw, hasher));
  content_key = hasher.finish();
  content = std::move(offscreen);
}

Node::Node(Filtered filtered) : bounds(everywhere) {
  Hasher hasher;
  add_paint(hasher, {shader::Filter{filtered.filter.steps}});
  if (const std::optional<BlurKernel>& kernel = filtered.filter.kernel) {
    hasher.add_memory(std::span(kernel->gaussians)).add(kernel->finest_level);
    if (kernel->threshold) hasher.add(kernel->threshold->from).add(kernel->threshold->whole);
  }
  if (filtered.nodes) {
    bounds = Rect::nothing();
    for (const Node& node : *filtered.nodes) {
      hasher.add(node.key());
      bounds.include(node.bounds);
    }
    if (filtered.filter.kernel) bounds = bounds.grown(Vec2{1, 1} * filtered.filter.kernel->reach());
  }
  content_key = hasher.finish();
  content = std::move(filtered);
}

Node::Node(LightMap map) : bounds(map.area) {
  Hasher hasher;
  add_paint(hasher.add(map.area.min).add(map.area.max).add(map.coarseness), {map.use});
  for (const LightMap::Lamp& lamp : map.lamps) {
    measure(lamp.light, hasher);
    if (lamp.shadows) measure(*lamp.shadows, hasher);
  }
  content_key = hasher.finish();
  content = std::move(map);
}

Hash Node::key() const {
  Hasher hasher;
  add_object(hasher.add(content_key).add(opacity), blend);
  add_object(hasher, isolated);
  return hasher.finish();
}

Hash Picture::setting_key() const {
  Hasher hasher;
  hasher.add(size.as_vector()).add(frame.min).add(frame.max);
  add_object(hasher, background);
  add_object(hasher, hdr);
  return hasher.finish();
}

Hash Picture::key() const {
  Hasher hasher;
  hasher.add(setting_key());
  for (const Node& node : nodes) hasher.add(node.key());
  return hasher.finish();
}

}  // namespace fxreel
