#include "view/picture_of.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/profiler.hpp"
#include "draw/draw_limit.hpp"
#include "draw/painter.hpp"
#include "view/camera_view.hpp"
#include "view/effect_stack.hpp"

namespace fxreel {
namespace {

/// Whether a layer is drawn in its own place, or for one that it masks.
enum class DrawnAs { itself, mask };

bool erases(const Scene& scene, LayerId id) { return scene.layer(id).keys.blend == BlendMode::erase; }

/// Turns the layers of a world into nodes.
class LayerTree {
 public:
  /// The camera is that of the time that shows, even for a world that a layer holds on to.
  LayerTree(const World& world, const CameraView& camera)
      : world_(world), scene_(world.scene()), camera_(camera) {}

  void add_layer(LayerId id, const Moment& of_parent, const Projection& projection, DrawnAs role,
                 Group& out) const {
    const SceneLayer& entry = scene_.layer(id);
    if (entry.children.empty() && !entry.behaviour->traits().can_draw) return;
    if (role == DrawnAs::itself && (entry.is_only_a_mask || !entry.keys.visible)) return;
    if (const HeldWorld* held = world_.held(id); held != nullptr && of_parent.present)
      return LayerTree(*held->world, camera_)
          .add_layer(id, parent_moment(*held->world, id, held->time), projection, role, out);

    const ScopedTimer sampling(Work::sample, entry.full_name);
    const Moment moment = world_.moment(id, of_parent);
    if (!moment.present || moment.opacity <= 0) return;
    if (!entry.keys.mask)
      return add_unmasked(id, moment, with_parallax_of(world_, id, of_parent, projection), role, out);

    const LayerMask& mask = *entry.keys.mask;
    Masked masked{.mask = mask_of(mask.layer.id, moment.scene_time, projection),
                  .matte = {mask.mode, mask.invert}};
    if (masked.mask.empty() && !mask.invert) return;
    add_unmasked(id, moment, with_parallax_of(world_, id, of_parent, projection), role, masked.nodes);
    if (!masked.nodes.empty()) out.emplace_back(std::move(masked)).layer = entry.full_name;
  }

  Group mask_of(LayerId id, Seconds time, const Projection& projection) const {
    Group nodes;
    Moment of_parent = parent_moment(world_, id, time);
    of_parent.opacity = 1;  // its ancestors place it, but do not fade it
    add_layer(id, of_parent, projection_for(id, time, projection), DrawnAs::mask, nodes);
    return nodes;
  }

  Group before_effect(LayerId id, std::size_t effect, Seconds time, const Projection& any) const {
    const Moment of_parent = parent_moment(world_, id, time);
    const Projection projection = with_parallax_of(world_, id, of_parent, projection_for(id, time, any));
    return finished_look_of(id, world_.moment(id, of_parent), projection, scene_.layer(id).keys.blend, effect)
        .nodes;
  }

 private:
  static Moment parent_moment(const World& world, LayerId id, Seconds time) {
    const std::optional<LayerId> parent = world.scene().layer(id).parent;
    return parent ? world.moment(*parent, time) : world.canvas_moment(time);
  }

  /// The view that a layer's parent gives it.
  Projection projection_for(LayerId id, Seconds time, const Projection& any) const {
    const std::optional<LayerId> parent = scene_.layer(id).parent;
    if (!parent) return any.with_camera(camera_);
    return with_parallax_of(world_, *parent, parent_moment(world_, *parent, time),
                            projection_for(*parent, time, any));
  }

  void add_unmasked(LayerId id, const Moment& moment, const Projection& projection, DrawnAs role,
                    Group& out) const {
    const SceneLayer& entry = scene_.layer(id);
    // A mask has nothing behind it to multiply or erase.
    const BlendMode mode =
        role == DrawnAs::mask && entry.keys.blend != BlendMode::add ? BlendMode::normal : entry.keys.blend;
    LayerNodes look = finished_look_of(id, moment, projection, mode, entry.effects.size());
    if (look.nodes.empty()) return;

    const auto add = [&, blend = Blend::of(mode)](Node node) {
      node.opacity *= entry.keys.opacity.at(moment.time);
      if (blend != Blend::normal()) node.blend = blend;
      if (node.layer.empty()) node.layer = entry.full_name;
      out.push_back(std::move(node));
    };
    if (!look.disjoint) {
      Node group(std::move(look.nodes));
      group.isolated = std::ranges::any_of(entry.children, [&](LayerId child) {
        return world_.layer(child).traits().covers_earlier_siblings || erases(scene_, child);
      });
      return add(std::move(group));
    }
    // Nodes that take the fade and the blend themselves save an off-screen pass.
    for (Node& node : look.nodes) add(std::move(node));
  }

  /// A layer with its children, before its effects.
  LayerNodes look_of(LayerId id, const Moment& moment, const Projection& projection, BlendMode mode) const {
    const SceneLayer& entry = scene_.layer(id);
    Painter painter(projection, moment.pose,
                    mode == BlendMode::erase ? Blend::normal() : Blend::of(mode).factors());
    world_.layer(id).draw(moment, painter);
    LayerNodes look;
    if (!entry.effects.empty()) look.rect = painter.lone_rect();
    look.nodes = std::move(painter).finish();
    for (Node& node : look.nodes) node.layer = entry.full_name;
    const std::size_t own_count = look.nodes.size();
    for (const LayerId child : entry.children)
      add_layer(child, moment, projection, DrawnAs::itself, look.nodes);
    if (look.nodes.size() > 1) look.rect.reset();
    look.disjoint = world_.layer(id).traits().fades_piece_by_piece
                        ? look.nodes.size() == own_count
                        : look.nodes.size() == 1 && entry.children.empty();
    return look;
  }

  /// The same, after its first so many effects.
  LayerNodes finished_look_of(LayerId id, const Moment& moment, const Projection& projection, BlendMode mode,
                              std::size_t effects) const {
    const SceneLayer& entry = scene_.layer(id);
    const ViewSpace space = view_space_of(scene_, id);
    const auto drawing = [&](const Projection& seen) { return look_of(id, moment, seen.in(space), mode); };
    try {
      if (entry.effects.empty()) return drawing(projection);
      // The effects of a layer with no box span the frame, wherever the camera looks.
      return EffectStack(world_, id, moment)
          .keep_first(effects)
          .apply(drawing, projection.in(moment.box.empty() ? ViewSpace::screen : space));
    } catch (const DrawLimitPassed& limit) {
      throw Failure(limit.fault(),
                    fmt::format("{} at {:.2f} s: {}", entry.full_name, moment.scene_time, limit.what()));
    }
  }

  const World& world_;
  const Scene& scene_;
  const CameraView& camera_;
};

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
  return nodes_before_effect(world, std::nullopt, world.scene().effects.size(), time, projection, beneath);
}

Group nodes_of_layer(const World& world, LayerId id, Seconds time, const Projection& projection) {
  const CameraView camera = camera_view(world, time);
  return LayerTree(world, camera).mask_of(id, time, projection);
}

Group nodes_before_effect(const World& world, std::optional<LayerId> owner, std::size_t effect, Seconds time,
                          const Projection& projection, const Drawing& beneath) {
  const LayerTree tree(world, projection.camera());
  if (owner) return tree.before_effect(*owner, effect, time, projection);
  const Moment canvas = world.canvas_moment(time);
  const std::vector<LayerId>& roots = world.scene().roots;
  const auto last_eraser =
      std::find_if(roots.rbegin(), roots.rend(), [&](LayerId id) { return erases(world.scene(), id); });
  const auto drawing = [&](const Projection& seen) {
    LayerNodes look;
    if (beneath) look.nodes = beneath(seen).nodes;
    for (const LayerId id : roots) {
      tree.add_layer(id, canvas, seen, DrawnAs::itself, look.nodes);
      if (last_eraser == roots.rend() || id != *last_eraser) continue;
      // Erasing uncovers the background, and leaves that whole.
      Node apart(std::exchange(look.nodes, {}));
      apart.isolated = true;
      look.nodes.push_back(std::move(apart));
    }
    return look;
  };
  return EffectStack(world, std::nullopt, canvas)
      .keep_first(effect)
      .apply(drawing, projection.in(ViewSpace::screen))
      .nodes;
}

Picture picture_of(const World& world, Seconds time, PixelSize size, const Drawing& beneath,
                   int supersampling) {
  const SceneSettings& settings = world.scene().settings;
  const Projection projection = projection_of(world, time, size).supersampled(supersampling);
  // Only bars hide anything; else a window that was moved shows what lies beyond the frame.
  const Rect shown = settings.fit == CanvasFit::contain ? frame_in_pixels(world.stage(), projection)
                                                        : Rect{{}, size.as_vector()};
  return {size, shown, settings.background, settings.hdr, nodes_of(world, time, projection, beneath)};
}

}  // namespace fxreel
