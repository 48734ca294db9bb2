#include "view/effect_stack.hpp"

#include <utility>

#include "draw/filter_view.hpp"
#include "draw/framing.hpp"
#include "draw/overscan.hpp"
#include "view/camera_view.hpp"

namespace fxreel {
namespace {

/// When the scene ends, on a layer's clock.
Seconds end_for(const World& world, std::optional<LayerId> layer) {
  Seconds end = world.clock().scene_time({world.scene().settings.duration});
  for (; layer; layer = world.scene().layer(*layer).parent)
    end -= world.scene().layer(*layer).keys.time_offset;
  return end;
}

/// What shows of a layer's own box, or the frame if it has none.
MeshSpace space_for(const Moment& moment, const Stage& stage) {
  const Rect box = moment.picture ? intersection(moment.box, *moment.picture) : moment.box;
  return box.empty() ? MeshSpace{stage.frame, {}, true} : MeshSpace{box, moment.pose, false};
}

/// The same in the layer's own space.
Rect extent_of(const Moment& moment, const Stage& stage) {
  const MeshSpace space = space_for(moment, stage);
  const std::optional<Transform> inverse = space.cuts ? inverse_of(moment.pose) : std::nullopt;
  if (!inverse) return space.box;
  Rect extent = Rect::nothing();
  for (const Vec2 corner : space.box.corners()) extent.include(inverse->point(at_depth(corner)).xy());
  return extent;
}

}  // namespace

EffectStack::EffectStack(const World& world, std::optional<LayerId> layer, const Moment& moment)
    : settings_(world.scene().settings),
      layer_(layer),
      is_whole_scene_(!layer),
      owner_(moment),
      view_space_(layer ? view_space_of(world.scene(), *layer) : ViewSpace::screen),
      extent_(extent_of(moment, world.stage())),
      space_(space_for(moment, world.stage())) {
  const Scene& scene = world.scene();
  for (const SceneEffect& effect : scene.effects_of(layer)) {
    const std::optional<Playhead> playhead = effect.keys.playhead_at(moment.time, end_for(world, layer));
    if (!playhead) continue;
    const RandomKey of_owner = layer ? moment.random : RandomKey().child(scene.settings.seed);
    const auto of_type = static_cast<std::int64_t>(Hasher().add(effect.type.name).finish());
    active_.push_back({&effect,
                       {*playhead, moment.time, world.clock().step_reaching(playhead->elapsed),
                        of_owner.child(of_type).child(effect.keys.seed)},
                       static_cast<std::size_t>(&effect - scene.effects_of(layer).data())});
    if (effect.behaviour->filter_traits().reads_silhouette) apart_ = active_.size();
  }
}

EffectStack& EffectStack::keep_first(std::size_t count) {
  std::erase_if(active_, [count](const Active& active) { return active.index >= count; });
  apart_ = std::min(apart_, active_.size());
  return *this;
}

LayerNodes EffectStack::apply(const Drawing& drawing, const Projection& projection) const {
  return apply(active_, drawing, projection);
}

LayerNodes EffectStack::apply(std::span<const Active> effects, const Drawing& drawing,
                              const Projection& projection) const {
  if (effects.empty()) return drawing(projection);
  if (effects.back().effect->behaviour->is_shader()) return shaded(effects, drawing, projection);
  if (effects.back().effect->behaviour->is_filter()) {
    if (is_whole_scene_ && effects.size() > apart_) return filtered(effects, drawing, projection);
    LayerNodes look =
        with_overscan([&](const Projection& wider) { return filtered(effects, drawing, wider); },
                      silhouette_reach(effects, projection), projection);
    if (!is_whole_scene_ || effects.size() < apart_) return look;
    Group nodes = filtered_background(projection);
    append(nodes, std::move(look.nodes));
    return {.nodes = std::move(nodes)};
  }

  MeshLayout layout;
  std::size_t earlier = effects.size();  // how many come before the last mesh
  for (; earlier > 0 && effects[earlier - 1].effect->behaviour->is_grid(); --earlier) {
    const std::optional<MeshLayout> shared =
        layout.shared_with(effects[earlier - 1].effect->behaviour->layout());
    if (!shared) break;
    layout = *shared;
  }
  return warped([&](const Projection& wider) { return apply(effects.first(earlier), drawing, wider); },
                {space_, layout, [&](Mesh& mesh) { deform(effects.subspan(earlier), mesh); }}, projection);
}

LayerNodes EffectStack::shaded(std::span<const Active> effects, const Drawing& drawing,
                               const Projection& projection) const {
  const Drawing before = [&](const Projection& seen) {
    LayerNodes look = apply(effects.first(effects.size() - 1), drawing, seen);
    if (is_whole_scene_ && effects.size() > apart_ && settings_.background.a >= 1)
      look.nodes.insert(look.nodes.begin(), background_node(seen));
    return look;
  };
  const Active& last = effects.back();
  return {.nodes = last.effect->behaviour->shade(last.moment, {owner_, layer_, last.index, space_, before},
                                                 projection),
          .disjoint = !is_whole_scene_};
}

LayerNodes EffectStack::filtered(std::span<const Active> effects, const Drawing& drawing,
                                 const Projection& projection) const {
  std::size_t earlier = effects.size();  // how many come before the filters at the end
  const bool in_place = is_whole_scene_ && effects.size() > apart_;
  while (earlier > (in_place ? apart_ : 0) && effects[earlier - 1].effect->behaviour->is_filter()) --earlier;
  std::vector<Filter> chain = chain_of(effects.subspan(earlier), filter_view(projection, in_place));
  if (!chain.empty() && chain.back().leaves_nothing) return {};

  LayerNodes look = apply(effects.first(earlier), drawing, projection);
  if (chain.empty() || (look.nodes.empty() && !in_place)) return look;
  Group nodes = std::move(look.nodes);
  // A scene's filters take in its background. A grid that follows draws them apart, where they need their
  // own.
  if (in_place && effects.size() < active_.size() && settings_.background.a >= 1)
    nodes.insert(nodes.begin(), background_node(projection));
  for (Filter& filter : chain) {
    Node node(Filtered{in_place ? std::nullopt : std::optional(std::exchange(nodes, {})), std::move(filter)});
    nodes.push_back(std::move(node));
  }
  return {.nodes = std::move(nodes), .disjoint = !is_whole_scene_};
}

double EffectStack::silhouette_reach(std::span<const Active> effects, const Projection& projection) const {
  double reach = 0;
  for (auto active = effects.rbegin(); active != effects.rend() && active->effect->behaviour->is_filter();
       ++active) {
    if (!active->effect->behaviour->filter_traits().reads_silhouette) continue;
    const Filter filter = active->effect->behaviour->filter(active->moment, filter_view(projection, false));
    reach +=
        filter.shift + (filter.kernel ? reach_of(*filter.kernel, {{}, projection.size().as_vector()}) : 0);
  }
  return reach;
}

Group EffectStack::filtered_background(const Projection& projection) const {
  std::vector<Active> filters;
  std::ranges::copy_if(std::span(active_).first(apart_), std::back_inserter(filters),
                       [](const Active& active) {
                         return active.effect->behaviour->is_filter() &&
                                !active.effect->behaviour->filter_traits().reads_silhouette;
                       });
  Group nodes;
  const bool is_warped = std::ranges::any_of(std::span(active_).subspan(apart_), [](const Active& active) {
    return !active.effect->behaviour->is_filter();
  });
  if (!filters.empty() && is_warped && settings_.background.a >= 1)
    nodes.push_back(background_node(projection));
  for (Filter& filter : chain_of(filters, filter_view(projection, true)))
    nodes.emplace_back(Filtered{std::nullopt, std::move(filter)});
  return nodes;
}

Node EffectStack::background_node(const Projection& projection) const {
  return flat_node({{}, projection.size().as_vector()}, settings_.background, Blend::normal());
}

std::vector<Filter> EffectStack::chain_of(std::span<const Active> filters, FilterView view) {
  std::vector<Filter> chain;
  for (const Active& active : filters) {
    Filter filter = active.effect->behaviour->filter(active.moment, view);
    if (filter.leaves_nothing) return {std::move(filter)};
    for (const FilterStep& step : filter.steps) {
      if (const auto* mosaic = std::get_if<filter_step::Mosaic>(&step)) view.grid = mosaic->grid;
      view.has_palette = view.has_palette || std::holds_alternative<filter_step::Palette>(step);
    }
    add_fused(chain, std::move(filter));
  }
  return chain;
}

bool EffectStack::edge_passes(Vec2 place) const {
  return std::ranges::any_of(active_, [&](const Active& active) {
    return active.effect->behaviour->edge_passes(place, active.moment, extent_);
  });
}

FilterView EffectStack::filter_view(const Projection& projection, bool with_background) const {
  const double depth = std::max(projection.project(space_.pose.origin).w, nearest_w);
  const Projection own = projection.in(view_space_);
  const Vec2 origin = own.project({}).scaled * (1 / std::max(own.project({}).w, nearest_w));
  return {.box = RectView(space_.box, space_.pose, projection),
          .size = space_.box.size(),
          .pixels_per_point = projection.in(ViewSpace::screen).pixels_per_point(),
          .pixels_per_own_point = projection.pixels_per_point() * owner_.pose.mean_scale() / depth,
          .is_whole_scene = with_background,
          .scene_time = owner_.scene_time,
          .frames_per_second = settings_.fps.per_second(),
          .own = RectView(unit_square, owner_.pose, own),
          .extent = extent_,
          .grid = PixelGrid::through(origin, own.pixels_per_point(), projection.supersampling()),
          .canvas_origin = origin,
          .pixels_per_canvas_point = own.pixels_per_point()};
}

void EffectStack::deform(std::span<const Active> effects, Mesh& mesh) {
  for (const Active& active : effects) active.effect->behaviour->deform(active.moment, mesh);
}

void EffectStack::hash_state(Hasher& hasher) const {
  for (const Active& active : active_) {
    hasher.add(active.effect->type.name).add(active.moment.through);
    if (active.effect->behaviour->is_random()) hasher.add(active.moment.random.uniform(0));
  }
}

}  // namespace fxreel
