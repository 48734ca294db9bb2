#include "particles/opaque_spots.hpp"

#include <fmt/format.h>

#include <utility>

#include "draw/painter.hpp"
#include "raster/rough_picture.hpp"

namespace fxreel {
namespace {

enum class SpotChannel { cell, x, y };

bool keeps_its_shape(const SceneLayer& layer) {
  return layer.behaviour->traits().stage == StepStage::closed_form;
}

bool has_spots(const Layer& layer) {
  const LayerTraits traits = layer.traits();
  return traits.can_draw && !traits.needs_gl && !traits.draws_on_canvas && !traits.covers_earlier_siblings &&
         traits.light == nullptr && traits.most_particles == 0;
}

/// Those that a layer carries in its own space.
bool is_part_of_its_parent(const SceneLayer& child) {
  return keeps_its_shape(child) && child.keys.visible && !child.is_only_a_mask && !child.keys.pin &&
         !child.keys.along;
}

bool may_have_spots(const Scene& scene, LayerId layer) {
  const SceneLayer& entry = scene.layer(layer);
  return (keeps_its_shape(entry) && has_spots(*entry.behaviour)) ||
         std::ranges::any_of(entry.children, [&](LayerId id) {
           return is_part_of_its_parent(scene.layer(id)) && may_have_spots(scene, id);
         });
}

/// `from_canvas` leads to the space that they are drawn in.
Group own_nodes(const World& world, const Moment& moment, const Transform& from_canvas,
                const Projection& projection) {
  Painter painter(projection, moment.pose, Blend::normal());
  if (const SceneLayer& own = world.scene().layer(moment.layer);
      keeps_its_shape(own) && has_spots(*own.behaviour))
    world.layer(moment.layer).draw(moment, painter);
  Group nodes = std::move(painter).finish();
  for (const LayerId id : world.scene().layer(moment.layer).children) {
    if (!is_part_of_its_parent(world.scene().layer(id))) continue;
    const Moment child = world.moment(id, moment);
    if (!child.present) continue;
    const CommonKeys& keys = world.scene().layer(id).keys;
    Node& node = nodes.emplace_back(own_nodes(world, child, from_canvas, projection));
    node.opacity = keys.opacity.at(child.time);
    if (keys.blend == BlendMode::erase) node.blend = Blend::of(keys.blend);
  }
  const std::optional<LayerMask>& mask = world.scene().layer(moment.layer).keys.mask;
  if (!mask || !may_have_spots(world.scene(), mask->layer.id)) return nodes;
  Moment of_mask = world.moment(mask->layer.id, moment.scene_time);
  of_mask.pose = from_canvas * of_mask.pose;
  Group masked;
  masked.emplace_back(Masked{std::move(nodes),
                             of_mask.present ? own_nodes(world, of_mask, from_canvas, projection) : Group(),
                             {mask->mode, mask->invert}});
  return masked;
}

}  // namespace

void check_has_spots(const Scene& scene, const LayerRef<>& layer, std::string_view key, Findings& findings) {
  if (may_have_spots(scene, layer.id)) return;
  findings.error(
      key,
      fmt::format(R"("{}" has no opaque parts to use; name a text, an image or a shape, or a group with one)",
                  layer.name));
}

std::shared_ptr<const OpaqueSpots> OpaqueSpots::of(const World& world, LayerId layer, Seconds time,
                                                   std::shared_ptr<const OpaqueSpots> known) {
  constexpr int finest = 512;     // cells along its longer side
  constexpr int widest = 16'384;  // points that are searched around its origin
  Moment moment = world.moment(layer, time);
  const Transform from_canvas = inverse_of(std::exchange(moment.pose, {})).value_or(Transform());
  moment.present = true;
  moment.ended = false;
  // So far from the eye that depth changes no size.
  const auto view_of = [](const Rect& window, PixelSize size) {
    return Projection({0, 1e6}, window.moved({0, 5e5}), size, {.travel = {0, -5e5, 0}});
  };
  const Rect all = Rect::centered({widest, widest});
  const Node seen(own_nodes(world, moment, from_canvas, view_of(all, {widest, widest})));
  if (known && known->key_ == seen.content_key) return known;

  auto spots = std::make_shared<OpaqueSpots>();
  spots->key_ = seen.content_key;
  const Rect bounds = intersection(seen.bounds, {{}, all.size()});
  if (bounds.empty()) return spots;
  spots->top_left_ = {all.min.x + bounds.min.x, all.max.y - bounds.min.y};
  spots->side_ = std::max(bounds.size().x, bounds.size().y) / finest;
  const PixelSize size =
      PixelRect::all_of({finest, finest}).part_under({{}, bounds.size() * (1 / spots->side_)}).size();
  const Vec2 sides = size.as_vector() * spots->side_;
  Image image =
      rough_picture(own_nodes(world, moment, from_canvas,
                              view_of(Rect{{0, -sides.y}, {sides.x, 0}}.moved(spots->top_left_), size)),
                    size);
  unpremultiply(image);

  // Half of the most opaque, so that a layer that is faint all over has spots too.
  const int least = std::max(std::ranges::max(image.pixels(), {}, &Pixel::a).a / 2, 1);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      if (const Pixel pixel = image.at(x, y); pixel.a > least)
        spots->cells_.push_back(
            {static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y), {pixel.r, pixel.g, pixel.b}});
    }
  }
  return spots;
}

OpaqueSpots::Spot OpaqueSpots::pick(RandomKey random) const {
  const Cell& cell = cells_[static_cast<std::size_t>(random.uniform(SpotChannel::cell) *
                                                     static_cast<double>(cells_.size()))];
  return {top_left_ +
              Vec2{cell.x + random.uniform(SpotChannel::x), -cell.y - random.uniform(SpotChannel::y)} * side_,
          cell.color};
}

const OpaqueSpots& SpotWatch::at(const World& world, LayerId layer, Seconds time) {
  constexpr double looks_a_second = 30;
  const Seconds look = held_time(time, looks_a_second);
  if (!spots_ || look != time_) spots_ = OpaqueSpots::of(world, layer, time_ = look, spots_);
  return *spots_;
}

}  // namespace fxreel
