#include "view/debug_overlay.hpp"

#include <iterator>

#include "base/maths.hpp"
#include "view/camera_view.hpp"

namespace fxreel {

Group debug_overlay(const World& world, Seconds time, PixelSize size) {
  const Projection in_world = projection_of(world, time, size);
  const Projection on_screen = in_world.in(ViewSpace::screen);
  Painter moving(in_world, {}, Blend::normal());
  Painter still(on_screen, {}, Blend::normal());
  const Vec2 inset = Vec2{1, 1} * (1 / on_screen.pixels_per_point());  // or it might lie on the border
  mark_line(still, world.stage().safe_area.grown(-inset).corners(), Closure::closed, {1, 0.85, 0.2, 0.8});
  for (const LayerId id : world.scene().layer_ids()) {
    const Moment moment = world.moment(id, time);
    const bool stays_put = view_space_of(world.scene(), id) == ViewSpace::screen;
    if (moment.present) world.layer(id).draw_debug(moment, stays_put ? still : moving);
  }
  Group marks = std::move(still).finish();
  std::ranges::move(std::move(moving).finish(), std::back_inserter(marks));
  return marks;
}

void mark_line(Painter& painter, std::span<const Vec2> points, Closure closure, Color color) {
  const Vec2 output = painter.projection().size().as_vector();
  const double pixels = std::max(1.0, std::min(output.x, output.y) / 480);
  painter.stroke(points, closure, pixels / painter.pixels_per_point(), color);
}

void mark_circle(Painter& painter, Vec2 center, double radius, Color color) {
  std::vector<Vec2> points;
  for (int angle = 0; angle < 360; angle += 5) points.push_back(center + maths::heading(angle) * radius);
  mark_line(painter, points, Closure::closed, color);
}

void mark_arrow(Painter& painter, Vec2 from, Vec2 to, Color color) {
  const Vec2 back = (from - to) * 0.3;
  const Vec2 aside = left_of(back) * 0.6;
  mark_line(painter, std::array{from, to}, Closure::open, color);
  mark_line(painter, std::array{to + back + aside, to, to + back - aside}, Closure::open, color);
}

double mark_size(const Moment& moment) {
  const Vec2 frame = moment.world->stage().frame.size();
  return std::min(frame.x, frame.y) / 40;
}

Vec2 as_seen(Vec3 point, const Moment& moment) {
  const Scene& scene = moment.world->scene();
  const bool stays_put = view_space_of(scene, moment.layer) == ViewSpace::screen;
  const Vec3 travel = stays_put ? Vec3{} : camera_view(*moment.world, moment.scene_time).travel;
  const Vec2 eye = scene.settings.canvas * 0.5 + travel.xy();
  const auto w_at = [&](double z) { return std::max(1 - (z - travel.z) / moment.eye_distance, nearest_w); };
  return eye + (point.xy() - eye) * (w_at(0) / w_at(point.z));
}

}  // namespace fxreel
