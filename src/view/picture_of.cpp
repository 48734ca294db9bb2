#include "view/picture_of.hpp"

#include <fmt/core.h>

#include "base/profiler.hpp"
#include "draw/draw_limit.hpp"
#include "draw/painter.hpp"
#include "view/camera_view.hpp"
#include "view/effect_stack.hpp"

namespace fxreel {
namespace {

void add_layer(const World& world, LayerId id, const Moment& of_parent, const Projection& projection,
               Group& out);

/// A layer with its children, before its effects.
LayerNodes look_of(const World& world, LayerId id, const Moment& moment, const Projection& projection) {
  const SceneLayer& entry = world.scene().layer(id);
  Painter painter(projection, moment.pose, Blend::of(entry.keys.blend).factors());
  world.layer(id).draw(moment, painter);
  LayerNodes look;
  if (!entry.effects.empty()) look.rect = painter.lone_rect();
  look.nodes = std::move(painter).finish();
  for (Node& node : look.nodes) node.layer = entry.full_name;
  const std::size_t own_count = look.nodes.size();
  for (const LayerId child : entry.children) add_layer(world, child, moment, projection, look.nodes);
  if (look.nodes.size() > 1) look.rect.reset();
  look.disjoint = world.layer(id).traits().fades_piece_by_piece
                      ? look.nodes.size() == own_count
                      : look.nodes.size() == 1 && entry.children.empty();
  return look;
}

/// The same, after its effects.
LayerNodes finished_look_of(const World& world, LayerId id, const Moment& moment,
                            const Projection& projection) {
  const SceneLayer& entry = world.scene().layer(id);
  const ViewSpace space = view_space_of(world.scene(), id);
  const auto drawing = [&](const Projection& seen) { return look_of(world, id, moment, seen.in(space)); };
  try {
    if (entry.effects.empty()) return drawing(projection);
    // The effects of a layer with no box span the frame, wherever the camera looks.
    return EffectStack(world, id, moment)
        .apply(drawing, projection.in(moment.box.empty() ? ViewSpace::screen : space));
  } catch (const DrawLimitPassed& limit) {
    throw Failure(limit.fault(),
                  fmt::format("{} at {:.2f} s: {}", entry.full_name, moment.scene_time, limit.what()));
  }
}

void add_layer(const World& world, LayerId id, const Moment& of_parent, const Projection& projection,
               Group& out) {
  const SceneLayer& entry = world.scene().layer(id);
  if (entry.children.empty() && !entry.behaviour->traits().can_draw) return;
  const ScopedTimer sampling(Work::sample, entry.full_name);
  const Moment moment = world.moment(id, of_parent);
  if (!moment.present || moment.opacity <= 0) return;

  LayerNodes look = finished_look_of(world, id, moment, with_parallax_of(world, id, of_parent, projection));
  if (look.nodes.empty()) return;

  const auto add = [&, blend = Blend::of(entry.keys.blend)](Node node) {
    node.opacity *= entry.keys.opacity.at(moment.time);
    if (blend != Blend::normal()) node.blend = blend;
    if (node.layer.empty()) node.layer = entry.full_name;
    out.push_back(std::move(node));
  };
  if (!look.disjoint) {
    Node group(std::move(look.nodes));
    group.isolated = std::ranges::any_of(
        entry.children, [&](LayerId child) { return world.layer(child).traits().covers_earlier_siblings; });
    return add(std::move(group));
  }
  // Nodes that take the fade and the blend themselves save an off-screen pass.
  for (Node& node : look.nodes) add(std::move(node));
}

}  // namespace

Rect frame_in_pixels(const Stage& stage, const Projection& projection) {
  const Projection at_rest = projection.in(ViewSpace::screen);
  Rect pixels = Rect::nothing();
  for (const Vec2 corner : stage.frame.corners()) {
    const Vec2 pixel = at_rest.project(at_depth(corner)).pixel();
    pixels.include(Vec2{std::round(pixel.x), std::round(pixel.y)});
  }
  return pixels;
}

Group nodes_of(const World& world, Seconds time, const Projection& projection, const Drawing& beneath) {
  const Moment canvas = world.canvas_moment(time);
  const auto drawing = [&](const Projection& seen) {
    LayerNodes look;
    if (beneath) look.nodes = beneath(seen).nodes;
    for (const LayerId id : world.scene().roots) add_layer(world, id, canvas, seen, look.nodes);
    return look;
  };
  return EffectStack(world, std::nullopt, canvas).apply(drawing, projection.in(ViewSpace::screen)).nodes;
}

Picture picture_of(const World& world, Seconds time, PixelSize size, const Drawing& beneath) {
  const SceneSettings& settings = world.scene().settings;
  const Projection projection = projection_of(world, time, size);
  // Only bars hide anything; else a window that was moved shows what lies beyond the frame.
  const Rect shown = settings.fit == CanvasFit::contain ? frame_in_pixels(world.stage(), projection)
                                                        : Rect{{}, size.as_vector()};
  return {size, shown, settings.background, settings.hdr, nodes_of(world, time, projection, beneath)};
}

}  // namespace fxreel
