#include "draw/rect_view.hpp"

namespace fxreel {
namespace {

Vec3 as_vector(const Projected& point) { return at_depth(point.scaled, point.w); }

}  // namespace

bool is_whole(Vec2 pixels) {
  return std::abs(pixels.x - std::round(pixels.x)) < 1e-4 && std::abs(pixels.y - std::round(pixels.y)) < 1e-4;
}

double turn_of(const Projected& a, const Projected& b, const Projected& c) {
  return dot(as_vector(a), cross(as_vector(b), as_vector(c)));
}

Vec2 steps_per_pixel(const Projected& point, const Projected& across, const Projected& up) {
  const Vec2 across_pixels = point.pixels_along(across);
  const Vec2 up_pixels = point.pixels_along(up);
  const double area = std::max(std::abs(cross(across_pixels, up_pixels)), 1e-12);
  return {length(up_pixels) / area, length(across_pixels) / area};
}

RectView::RectView(const Rect& box, const Transform& pose, const Projection& projection)
    : origin_(projection.project(pose.point(at_depth(box.min)))),
      across_(projection.project(pose.point({box.max.x, box.min.y, 0})) - origin_),
      up_(projection.project(pose.point({box.min.x, box.max.y, 0})) - origin_),
      out_(projection.project(pose.point(at_depth(box.min, 1))) - origin_),
      screen_{{}, projection.size().as_vector()} {}

Vec3 RectView::fraction_behind(const Projected& point) const {
  return Vec3{turn_of(origin_, point, up_), turn_of(origin_, across_, point), turn_of(point, across_, up_)} *
         (1 / turn());
}

std::array<Vec3, 3> RectView::fraction_rows() const {
  const Vec3 x = fraction_behind({{1, 0}, 0});
  const Vec3 y = fraction_behind({{0, 1}, 0});
  const Vec3 one = fraction_behind({{}, 1});
  return {Vec3{x.x, y.x, one.x}, {x.y, y.y, one.y}, {x.z, y.z, one.z}};
}

Rect RectView::pixels_under(const Rect& fractions) const {
  Rect pixels = Rect::nothing();
  for (const Vec2 corner : fractions.corners()) {
    const Projected point = at(corner);
    if (point.w < nearest_w) return everywhere;
    pixels.include(point.pixel());
  }
  return pixels;
}

Rect RectView::fractions_under(const Rect& pixels) const {
  Rect fractions = Rect::nothing();
  for (const Vec2 corner : pixels.corners()) {
    const Vec3 behind = fraction_behind({corner, 1});
    if (behind.z < 1e-9) return everywhere;
    fractions.include(behind.xy() * (1 / behind.z));
  }
  return fractions;
}

Vec2 RectView::fraction_per_pixel() const {
  Vec2 most;
  for (const Vec2 corner : unit_square.corners()) {
    const Projected point = at(corner);
    if (point.w < nearest_w) continue;
    const Vec2 here = steps_per_pixel(point, across_, up_);
    most = {std::max(most.x, here.x), std::max(most.y, here.y)};
  }
  return most;
}

bool RectView::lies_on_pixel_borders() const {
  if (across_.w != 0 || up_.w != 0 || origin_.w < nearest_w) return false;
  const Vec2 diagonal = at({1, 1}).pixel() - origin_.pixel();
  const Vec2 side = at({1, 0}).pixel() - origin_.pixel();
  const bool upright = std::abs(side.y) + std::abs(diagonal.x - side.x) < 1e-4;
  const bool on_its_side = std::abs(side.x) + std::abs(diagonal.y - side.y) < 1e-4;
  return (upright || on_its_side) && is_whole(origin_.pixel()) && is_whole(diagonal);
}

}  // namespace fxreel
