#include "particles/nozzle.hpp"

#include <fmt/format.h>

#include "base/maths.hpp"
#include "param/codecs.hpp"
#include "particles/opaque_spots.hpp"
#include "view/debug_overlay.hpp"

namespace fxreel {

void Nozzle::describe(Table& table) {
  table.add("parent", parent, "The layer that it rides on. Particles that have left do not follow it.")
      .otherwise("the hose");
  table.add("position", position, "Where it sits in that layer's space.").unit(Unit::points);
  table.add("direction", direction, "Which way it points in that layer's space.");
  BirthArea::describe(table);
  table.add("outward", outward, "Particles leave away from the shape's centre instead of along `direction`.");
  table.add("along", along, "Carries it along a path or a beam, in place of a `parent`.").otherwise("none");
  table
      .add("layer", layer,
           "A text, image, shape or group on whose opaque parts particles are born. It rides on that layer.")
      .otherwise("none");
  table.add("inherit_color", inherit_color,
            "Multiplies each particle's colour by that of its spot on `layer`.");
}

void Nozzle::check(Findings& findings) const {
  BirthArea::check(findings);
  if (direction.values() == std::vector<Vec3>{{}})
    findings.error("direction", "a direction cannot be all zeros");
  const bool needs_layer = shape == BirthShape::layer || shape == BirthShape::edge;
  if (needs_layer && !layer) findings.error("shape", R"(this needs the nozzle's "layer")");
  if (layer && !needs_layer && shape != BirthShape::box)
    findings.error("layer", R"(this needs the "shape" "layer" or "edge")");
  if ((along && (parent || layer)) || (parent && layer && parent->id != layer->id))
    findings.error(along ? "along" : "parent", R"(a nozzle rides on one of "parent", "along" and "layer")");
  if (inherit_color && !layer) findings.warning("inherit_color", R"(this does nothing without "layer")");
}

void Nozzle::check_in_scene(const Scene& scene, Findings& of_hose) const {
  if (!layer) return;
  check_has_spots(scene, *layer, "nozzle", of_hose);
  const auto has_edge = [](const SceneEffect& effect) { return effect.behaviour->filter_traits().has_edge; };
  if (shape == BirthShape::edge && std::ranges::none_of(scene.layer(layer->id).effects, has_edge))
    of_hose.error("nozzle", fmt::format(R"("{}" has no "dissolve" effect, and so no edge)", layer->name));
}

std::optional<LayerId> Nozzle::carrier() const {
  if (along) return along->path.id;
  if (layer) return layer->id;
  return parent ? std::optional(parent->id) : std::nullopt;
}

std::optional<Transform> Nozzle::axes(Seconds time, const Moment& carrier) const {
  const Transform centered{.origin = center(time, carrier)};
  if (!along) return centered;
  const std::optional<Transform> into_path = inverse_of(carrier.pose);
  if (!into_path) return std::nullopt;
  const Transform on_path = *into_path * along->pose_at(*carrier.world, time, carrier.scene_time);
  return Transform::from(on_path.origin, {0, 0, along->turn ? maths::angle_of(on_path.x_axis.xy()) : 0},
                         {1, 1, 1}) *
         centered;
}

void Nozzle::draw_debug(const Moment& of_hose, Painter& painter) const {
  constexpr Color color{1, 0.35, 1};
  const std::optional<LayerId> rides_on = this->carrier();
  const Moment carrier = rides_on ? of_hose.world->moment(*rides_on, of_hose.scene_time) : of_hose;
  const Vec3 own_center = axes(of_hose.time, carrier).value_or(Transform()).origin;
  const Vec3 origin = carrier.pose.point(own_center);
  const double mark = mark_size(of_hose);
  mark_circle(painter, as_seen(origin, of_hose), mark / 3, color);
  if (const Vec3 way = carrier.pose.direction(direction.at(of_hose.time)); !outward && length(way) > 0)
    mark_arrow(painter, as_seen(origin, of_hose), as_seen(origin + way * (3 * mark / length(way)), of_hose),
               color);

  const Vec2 extent = size.at(of_hose.time);
  if (extent == Vec2{}) return;
  const std::array<Vec2, 4> corners = Rect::centered({2, 2}).corners();
  std::vector<Vec2> outline(corners.begin(), corners.end());
  if (shape != BirthShape::box) {
    outline.clear();
    for (int angle = 0; angle < 360; angle += 5) outline.push_back(maths::heading(angle));
  }
  for (Vec2& point : outline)
    point = as_seen(carrier.pose.point(own_center + at_depth(point * extent * 0.5)), of_hose);
  mark_line(painter, outline, Closure::closed, color.faded(0.6));
}

}  // namespace fxreel
