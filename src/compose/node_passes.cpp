#include "compose/node_passes.hpp"

#include "base/names.hpp"
#include "compose/filter_passes.hpp"
#include "compose/light_passes.hpp"
#include "compose/light_splat.hpp"
#include "compose/mask_cache.hpp"

namespace fxreel {
namespace {

void add_draw(DrawPass draw, const Node& node, const Destination& destination, std::vector<Pass>& passes) {
  draw.opacity = node.opacity;
  draw.blend = node.blend.factors();
  passes.emplace_back(draw);
  // Where there is nothing to multiply with, the source must show as it is. No one pair of factors does both.
  if (node.blend == Blend::of(BlendMode::multiply) && destination.transparency == Transparency::transparent) {
    draw.blend = Blend::both({Factor::one_minus_destination_alpha, Factor::one});
    passes.emplace_back(std::move(draw));
  }
}

void add_offscreen(const Node& node, const Destination& destination, std::vector<Pass>& passes) {
  const auto& offscreen = std::get<Offscreen>(node.content);
  const Destination scratch{
      {target_after(destination.target).id, offscreen.size, destination.target.precision},
      PixelRect::all_of(offscreen.size),
      Transparency::transparent,
      destination.masks};
  // All of it, since nothing that an earlier frame left there may be read.
  passes.emplace_back(ClearPass{scratch.target, scratch.area, {}});
  for (const Node& member : offscreen.nodes) add_node_passes(member, scratch, passes);
  for (Primitives draw : offscreen.draws) {
    for (Input& input : draw.paint.inputs) {
      if (std::holds_alternative<TargetId>(input.source)) input.source = scratch.target.id;
    }
    add_draw({destination.target, destination.area, std::move(draw.geometry), std::move(draw.paint)}, node,
             destination, passes);
  }
}

void add_filtered(const Node& node, const Destination& destination, std::vector<Pass>& passes) {
  const auto& filtered = std::get<Filtered>(node.content);
  const Destination scratch{target_after(destination.target), destination.area, Transparency::transparent,
                            destination.masks};
  if (!filtered.nodes) {
    passes.emplace_back(CopyPass{destination.target, scratch.target, scratch.area});
    passes.emplace_back(filter_pass(filtered.filter, scratch.target, destination, passes));
    return;
  }
  passes.emplace_back(ClearPass{scratch.target, scratch.area, {}});
  for (const Node& member : *filtered.nodes) add_node_passes(member, scratch, passes);
  add_draw(filter_pass(filtered.filter, scratch.target, destination, passes), node, destination, passes);
}

void add_group(const Node& node, const Destination& destination, std::vector<Pass>& passes) {
  const auto add_members = [&](const Destination& to) {
    for (const Node& member : std::get<Group>(node.content)) add_node_passes(member, to, passes);
  };
  if (node.opacity == 1 && node.is_open()) return add_members(destination);

  Destination scratch = destination;
  scratch.target = target_after(destination.target);
  DrawPass composite = transfer_pass(scratch.target, destination.target, destination.area, Shader::copy);
  if (node.is_open()) {
    // A cross-fade to the picture with the group in it, so members keep blending with what is behind.
    passes.emplace_back(CopyPass{destination.target, scratch.target, destination.area});
    add_members(scratch);
    composite.opacity = node.opacity;
    composite.blend = Blend::both({Factor::one, Factor::one_minus_opacity});
    passes.emplace_back(std::move(composite));
  } else {
    scratch.transparency = Transparency::transparent;
    passes.emplace_back(ClearPass{scratch.target, scratch.area, {}});
    add_members(scratch);
    add_draw(std::move(composite), node, destination, passes);
  }
}

void add_content(const Node& node, const Destination& touched, std::vector<Pass>& passes) {
  if (std::holds_alternative<Group>(node.content)) return add_group(node, touched, passes);
  if (std::holds_alternative<Offscreen>(node.content)) return add_offscreen(node, touched, passes);
  if (std::holds_alternative<Filtered>(node.content)) return add_filtered(node, touched, passes);
  if (const auto* map = std::get_if<LightMap>(&node.content)) {
    std::optional<PatchPass> splatted = splatted_lights(node, touched);
    if (!splatted) return add_light_passes(*map, node.opacity, touched, passes);
    passes.emplace_back(std::move(*splatted));
    return;
  }
  const auto* figure = std::get_if<Figure>(&node.content);
  Primitives primitives = figure != nullptr
                              ? touched.masks.get().primitives(*figure, node.content_key, touched.area)
                              : std::get<Primitives>(node.content);
  add_draw({touched.target, touched.area, std::move(primitives.geometry), std::move(primitives.paint)}, node,
           touched, passes);
}

void add_blended_by_formula(const Node& node, const Destination& destination, std::vector<Pass>& passes) {
  const Destination apart{target_after(destination.target), destination.area, Transparency::transparent,
                          destination.masks};
  passes.emplace_back(ClearPass{apart.target, apart.area, {}});
  add_content(node, apart, passes);
  const Target behind = target_after(apart.target);
  passes.emplace_back(CopyPass{destination.target, behind, destination.area});
  DrawPass blend = transfer_pass(apart.target, destination.target, destination.area, Shader::blend);
  blend.paint.defines.push_back("FORMULA " + name_of(node.blend.formula));
  blend.paint.inputs.push_back({behind.id});
  passes.emplace_back(std::move(blend));
}

}  // namespace

void add_node_passes(const Node& node, const Destination& destination, std::vector<Pass>& passes) {
  Destination touched = destination;
  touched.area = destination.area.part_under(node.bounds);
  if (touched.area.empty()) return;
  const std::size_t earlier = passes.size();
  if (node.blend.formula == BlendMode::normal) {
    add_content(node, touched, passes);
  } else {
    add_blended_by_formula(node, touched, passes);
  }
  for (Pass& pass : std::span(passes).subspan(earlier)) {
    if (auto* draw = std::get_if<DrawPass>(&pass); draw != nullptr && draw->layer.empty())
      draw->layer = node.layer;
  }
}

Target target_after(Target target) {
  target.id = static_cast<TargetId>(static_cast<std::int64_t>(target.id) + 1);
  return target;
}

DrawPass transfer_pass(const Target& from, const Target& to, const PixelRect& area, Shader shader) {
  auto quad = std::make_shared<Triangles>();
  quad->add_rect(area.as_rect());
  return {to, area, quad, {.shader = shader, .inputs = {{from.id}}}, 1, Blend::replace()};
}

}  // namespace fxreel
