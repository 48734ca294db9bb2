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
  if (call.user) hasher.add(call.user->key);
  for (const ShaderCall::Uniform& uniform : call.uniforms) hasher.add_memory(std::span(uniform.values));
  for (const Input& input : paint.inputs) {
    if (const auto* index = std::get_if<OffscreenIndex>(&input.source)) {
      add_object(hasher, *index);
    } else if (const auto* texture = std::get_if<std::shared_ptr<const Texture>>(&input.source)) {
      hasher.add((*texture)->key);
    }
    add_object(hasher, input.sampling);
    add_object(hasher, input.wrap);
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
  const Rect bounds =
      std::visit([&](const auto& geometry) { return measure(*geometry, hasher); }, primitives.geometry);
  const auto backdrop = std::ranges::find_if(primitives.paint.inputs, [](const Input& input) {
    return std::holds_alternative<Backdrop>(input.source);
  });
  return backdrop != primitives.paint.inputs.end() ? bounds.grown(Vec2{1, 1} * backdrop->reach) : bounds;
}

void add_threshold(Hasher& hasher, const std::optional<LightThreshold>& threshold) {
  if (threshold) add_object(hasher, *threshold);
}

void add_kernel(Hasher& hasher, const BlurKernel& blur) {
  add_threshold(hasher.add_memory(std::span(blur.gaussians)).add(blur.finest_level), blur.threshold);
}

void add_kernel(Hasher& hasher, const StreakKernel& streak) {
  add_threshold(hasher.add(streak.length).add(streak.center).add(streak.zoom).add(streak.falloff),
                streak.threshold);
}

void add_kernel(Hasher& hasher, const DilationKernel& dilation) { add_object(hasher, dilation); }
void add_kernel(Hasher& hasher, const MosaicKernel& mosaic) {
  add_object(hasher, mosaic.takes_mean);
}  // its step has the grid

Hasher& add_nodes(Hasher& hasher, const Group& nodes) {
  for (const Node& node : nodes) hasher.add(node.key());
  return hasher;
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
  add_object(hasher, path.even_odd);
  add_object(hasher, path.closed);
  add_object(hasher, path.color);
  for (const Vec2 point : path.outline) bounds.include(point);
  bounds = bounds.grown(Vec2{1, 1} * (path.stroke_width + path.spread));  // room for mitred corners
  content_key = hasher.finish();
  content = std::move(path);
}

Rect bounds_of(const Group& nodes) {
  Rect bounds = Rect::nothing();
  for (const Node& node : nodes) bounds.include(node.bounds);
  return bounds;
}

std::vector<const Node*> flattened(const Group& nodes) {
  std::vector<const Node*> all;
  for (const Node& node : nodes) {
    const auto* members = std::get_if<Group>(&node.content);
    if (members != nullptr && node.opacity == 1 && node.is_open()) {
      std::ranges::copy(flattened(*members), std::back_inserter(all));
    } else {
      all.push_back(&node);
    }
  }
  return all;
}

Hash key_of(const Paint& paint) {
  Hasher hasher;
  add_paint(hasher, paint);
  return hasher.finish();
}

Node::Node(Group group) : bounds(bounds_of(group)) {
  Hasher hasher;
  content_key = add_nodes(hasher, group).finish();
  content = std::move(group);
}

Node::Node(Masked masked) : bounds(bounds_of(masked.nodes)) {
  if (!masked.matte.invert) bounds = intersection(bounds, bounds_of(masked.mask));
  if (bounds.empty()) bounds = Rect::nothing();
  Hasher hasher;
  add_paint(add_nodes(hasher, masked.nodes), {masked.matte});
  content_key = add_nodes(hasher, masked.mask).finish();
  content = std::move(masked);
}

Node::Node(Averaged averaged) {
  Hasher hasher;
  for (const Averaged::Part& part : averaged.parts) {
    add_nodes(hasher.add(part.weight), part.nodes);
    bounds.include(bounds_of(part.nodes));
  }
  content_key = hasher.finish();
  content = std::move(averaged);
}

Node::Node(Offscreen offscreen) {
  Hasher hasher;
  for (const Offscreen::Source& source : offscreen.sources) {
    add_nodes(hasher.add(source.size.as_vector()), source.nodes);
  }
  for (const Primitives& draw : offscreen.draws) bounds.include(measure(draw, hasher));
  content_key = hasher.finish();
  content = std::move(offscreen);
}

Node::Node(Filtered filtered) : bounds(everywhere) {
  Hasher hasher;
  add_paint(hasher, {shader::Filter{filtered.filter.steps}});
  if (filtered.filter.kernel)
    std::visit([&hasher](const auto& kernel) { add_kernel(hasher, kernel); }, *filtered.filter.kernel);
  if (filtered.filter.table) hasher.add(filtered.filter.table->key);
  if (filtered.nodes) {
    add_nodes(hasher, *filtered.nodes);
    bounds = filtered.filter.spread(bounds_of(*filtered.nodes));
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

Hash key_of(const ShaderRun::Image& image) {
  Hasher hasher;
  Paint paint{image.straighten};
  if (const auto* input = std::get_if<Input>(&image.picture)) paint.inputs.push_back(*input);
  if (const auto* drawn = std::get_if<Offscreen::Source>(&image.picture))
    add_nodes(hasher.add(drawn->size.as_vector()), drawn->nodes);
  add_object(hasher, image.hdr);
  add_paint(hasher.add(image.size.as_vector()), paint);
  return hasher.finish();
}

Node::Node(Shaded shaded) {
  Hasher hasher;
  bounds = measure(shaded.draw, hasher);
  for (const ShaderRun::Image& image : shaded.run.images) {
    hasher.add(key_of(image));
    if (std::holds_alternative<Backdrop>(image.picture))
      bounds = everywhere;  // all that is behind must be there
  }
  for (const ShaderRun::Buffer& buffer : shaded.run.buffers)
    add_object(hasher.add(buffer.size.as_vector()), buffer.holds_floats);
  for (const ShaderRun::Pass& pass : shaded.run.passes)
    add_paint(hasher.add(static_cast<double>(pass.buffer)), pass.paint);
  if (shaded.history) hasher.add(shaded.user).add(static_cast<double>(shaded.tick));
  content_key = hasher.finish();
  content = std::move(shaded);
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
  return add_nodes(hasher.add(setting_key()), nodes).finish();
}

}  // namespace fxreel
