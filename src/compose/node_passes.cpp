#include "compose/node_passes.hpp"

#include <algorithm>

#include "compose/blur_passes.hpp"
#include "compose/filter_passes.hpp"
#include "compose/light_passes.hpp"
#include "compose/shader_passes.hpp"
#include "compose/splat_passes.hpp"

namespace fxreel {
namespace {

/// A user's shader whose alpha is ignored hides what is behind it, so the driver can be spared the blending.
bool is_opaque_shader(const DrawPass& draw) {
  const auto* user = std::get_if<shader::User>(&draw.paint.shader);
  const auto* triangles = std::get_if<std::shared_ptr<const Triangles>>(&draw.geometry);
  return user != nullptr && triangles != nullptr && user->alpha == AlphaMeaning::ignored &&
         user->surface == shader::User::Surface::rect && !draw.paint.smooth_edges && draw.opacity == 1 &&
         std::ranges::all_of((*triangles)->vertices,
                             [](const Vertex& vertex) { return vertex.color.a == 1; });
}

void add_draw(DrawPass draw, const Node& node, const Destination& destination, PassList& list) {
  draw.opacity = node.opacity;
  draw.blend = node.blend.factors();
  if (draw.blend == Blend::normal() && is_opaque_shader(draw)) draw.blend = Blend::replace();
  list.add(draw);
  // Where there is nothing to multiply with, the source must show as it is. No one pair of factors does both.
  if (node.blend == Blend::of(BlendMode::multiply) && destination.transparency == Transparency::transparent) {
    draw.blend = Blend::both({Factor::one_minus_destination_alpha, Factor::one});
    list.add(std::move(draw));
  }
}

/// A transparent target with an area of it cleared.
Destination cleared_scratch(const RenderTarget& target, const PixelRect& area, PassList& list) {
  list.add(ClearPass{target, area, {}});
  return {.target = target, .area = area, .transparency = Transparency::transparent, .is_scratch = true};
}

void add_offscreen(const Node& node, const Destination& destination, PassList& list) {
  const auto& offscreen = std::get<Offscreen>(node.content);
  std::vector<RenderTargetId> pictures;
  for (const Offscreen::Source& source : offscreen.sources) {
    // All of it, since a draw may read any.
    Destination scratch = cleared_scratch(list.targets.take(source.size, destination.target.precision),
                                          PixelRect::all_of(source.size), list);
    if (source.size == destination.target.size) scratch.behind = &destination;
    for (const Node& member : source.nodes) add_node_passes(member, scratch, list);
    pictures.push_back(scratch.target.id);
  }
  for (Primitives draw : offscreen.draws) {
    for (Input& input : draw.paint.inputs) {
      if (const auto* index = std::get_if<OffscreenIndex>(&input.source))
        input.source = pictures.at(static_cast<std::size_t>(*index));
    }
    add_draw({destination.target, destination.area, std::move(draw.geometry), std::move(draw.paint)}, node,
             destination, list);
  }
}

void add_filtered(const Node& node, const Destination& destination, PassList& list) {
  const auto& filtered = std::get<Filtered>(node.content);
  const RenderTarget source = list.targets.take_like(destination.target);
  if (!filtered.nodes) {
    list.add(CopyPass{destination.target, source, destination.area});
    list.add(filter_pass(filtered.filter, source, destination.area, destination, list));
    return;
  }
  const Filter& filter = filtered.filter;
  const Rect area = destination.area.as_rect();
  const double reach = filter.shift + (filter.kernel ? reach_of(*filter.kernel, area) : 0) + 2;
  Destination scratch = cleared_scratch(
      source, destination.unmasked.value_or(destination.area).part_under(area.grown({reach, reach})), list);
  scratch.unmasked = destination.unmasked;
  scratch.behind = &destination;
  for (const Node& member : *filtered.nodes) add_node_passes(member, scratch, list);
  add_draw(filter_pass(filter, source, scratch.area, destination, list), node, destination, list);
}

/// A cross-fade for each pixel, so that the nodes blend with what is behind them as they would without it.
void add_masked(const Node& node, const Destination& destination, PassList& list) {
  const auto& masked = std::get<Masked>(node.content);

  const PixelRect shared = destination.area.part_under(bounds_of(masked.mask));
  const auto copy = [&] {
    const RenderTarget target = list.targets.take_like(destination.target);
    if (!shared.empty()) list.add(CopyPass{destination.target, target, shared});
    return target;
  };
  const RenderTarget before = copy();
  for (const Node& member : masked.nodes) add_node_passes(member, destination, list);
  if (shared.empty()) return;

  DrawPass matte = transfer_pass(copy(), destination.target, shared, masked.matte);
  Destination mask = cleared_scratch(list.targets.take_like(destination.target), shared, list);
  mask.unmasked = destination.unmasked;
  for (const Node& member : masked.mask) add_node_passes(member, mask, list);
  matte.paint.inputs.insert(matte.paint.inputs.end(), {{before.id}, {mask.target.id}});
  list.add(std::move(matte));
}

void add_averaged(const Averaged& averaged, const Destination& destination, PassList& list) {
  const RenderTarget sum = list.targets.take(destination.target.size, Precision::half_floats);
  Destination scratch = destination;
  scratch.is_scratch = true;
  scratch.target = list.targets.take_like(destination.target);
  for (const Averaged::Part& part : averaged.parts) {
    list.add(CopyPass{destination.target, scratch.target, destination.area});
    for (const Node& member : part.nodes) add_node_passes(member, scratch, list);
    DrawPass share = transfer_pass(scratch.target, sum, destination.area, shader::Copy());
    share.opacity = part.weight;
    if (&part != &averaged.parts.front()) share.blend = Blend::both({Factor::one, Factor::one});
    list.add(std::move(share));
  }
  list.add(transfer_pass(sum, destination.target, destination.area, shader::Copy()));
}

/// For particles that refract.
void copy_backdrop(Paint& paint, const Destination& destination, PassList& list) {
  for (Input& input : paint.inputs) {
    if (!std::holds_alternative<Backdrop>(input.source)) continue;
    const RenderTarget behind = list.targets.take_like(destination.target);
    list.add(CopyPass{destination.target, behind, destination.area});
    clear_rim(behind, destination.area, list);
    input.source = behind.id;
    std::get<shader::Particle>(paint.shader).area = destination.area.as_rect();
  }
}

void add_group(const Node& node, const Destination& destination, PassList& list) {
  const auto add_members = [&](const Destination& to) {
    for (const Node& member : std::get<Group>(node.content)) add_node_passes(member, to, list);
  };
  if (node.opacity == 1 && node.is_open()) return add_members(destination);

  Destination scratch = destination;
  scratch.is_scratch = true;
  scratch.target = list.targets.take_like(destination.target);
  DrawPass composite = transfer_pass(scratch.target, destination.target, destination.area, shader::Copy());
  if (node.is_open()) {
    // A cross-fade to the picture with the group in it, so members keep blending with what is behind.
    list.add(CopyPass{destination.target, scratch.target, destination.area});
    add_members(scratch);
    composite.opacity = node.opacity;
    composite.blend = Blend::both({Factor::one, Factor::one_minus_opacity});
    list.add(std::move(composite));
  } else {
    scratch.transparency = Transparency::transparent;
    scratch.behind = &destination;
    list.add(ClearPass{scratch.target, scratch.area, {}});
    add_members(scratch);
    add_draw(std::move(composite), node, destination, list);
  }
}

void add_content(const Node& node, const Destination& touched, PassList& list) {
  if (std::holds_alternative<Group>(node.content)) return add_group(node, touched, list);
  if (std::holds_alternative<Offscreen>(node.content)) return add_offscreen(node, touched, list);
  if (std::holds_alternative<Filtered>(node.content)) return add_filtered(node, touched, list);
  if (std::holds_alternative<Masked>(node.content)) return add_masked(node, touched, list);
  if (const auto* averaged = std::get_if<Averaged>(&node.content))
    return add_averaged(*averaged, touched, list);
  if (const auto* shaded = std::get_if<Shaded>(&node.content))
    return add_shader_passes(*shaded, touched, list,
                             [&](DrawPass draw) { add_draw(std::move(draw), node, touched, list); });
  if (const auto* map = std::get_if<LightMap>(&node.content)) {
    std::optional<PatchPass> splatted = splatted_lights(node, touched);
    if (!splatted) return add_light_passes(*map, node.opacity, touched, list);
    list.add(std::move(*splatted));
    return;
  }
  const auto* path = std::get_if<VectorPath>(&node.content);
  Primitives primitives = path != nullptr ? list.masks.primitives(*path, node.content_key, touched.area)
                                          : std::get<Primitives>(node.content);
  copy_backdrop(primitives.paint, touched, list);
  add_draw({touched.target, touched.area, std::move(primitives.geometry), std::move(primitives.paint)}, node,
           touched, list);
}

void add_blended_by_formula(const Node& node, const Destination& destination, PassList& list) {
  Destination apart = cleared_scratch(list.targets.take_like(destination.target), destination.area, list);
  apart.unmasked = destination.unmasked;
  apart.behind = &destination;
  add_content(node, apart, list);
  const RenderTarget behind = list.targets.take_like(destination.target);
  list.add(CopyPass{destination.target, behind, destination.area});
  DrawPass blend =
      transfer_pass(apart.target, destination.target, destination.area, shader::Blend{node.blend.formula});
  blend.paint.inputs.push_back({behind.id});
  list.add(std::move(blend));
}

}  // namespace

void add_node_passes(const Node& node, const Destination& destination, PassList& list) {
  Destination touched = destination;
  touched.area = destination.area.part_under(node.bounds);
  if (touched.area.empty()) return;
  if (std::holds_alternative<Masked>(node.content)) {
    touched.unmasked = destination.unmasked.value_or(destination.area);
  } else if (touched.unmasked) {
    touched.unmasked = touched.unmasked->part_under(node.bounds);
  }
  const RenderTargetPool::Scope scope(list.targets);
  const std::string_view outer = std::exchange(list.layer, node.layer.empty() ? list.layer : node.layer);
  if (node.blend.formula == BlendMode::normal) {
    add_content(node, touched, list);
  } else {
    add_blended_by_formula(node, touched, list);
  }
  list.layer = outer;
}

}  // namespace fxreel
