#include "draw/painter.hpp"

namespace fxreel {

double Painter::pixels_per_point() const {
  const double w = std::max(projection_.project(pose_.origin).w, nearest_w);
  return projection_.pixels_per_point() * pose_.mean_scale() / w;
}

void Painter::sheet(Sheet sheet) {
  std::optional<Node> node = place_sheet(sheet, pose_, projection_);
  if (!node) return;
  nodes_.push_back(std::move(*node));
  sheet_ = std::move(sheet);
}

void Painter::fill(std::span<const Vec2> outline, Color color) { figure(outline, Closure::closed, 0, color); }

void Painter::stroke(std::span<const Vec2> outline, Closure closure, double width, Color color) {
  constexpr double widest = 100'000;  // pixels; keeps within the rasteriser's fixed-point numbers
  const double pixels = std::min(width * pixels_per_point(), widest);
  if (pixels <= 0) return;
  // A hairline is drawn a pixel wide and fainter, which looks the same and cannot break up.
  figure(outline, closure, std::max(pixels, 1.0), color.faded(std::min(pixels, 1.0)));
}

void Painter::sprites(SpriteBatch batch) {
  if (batch.empty()) return;
  nodes_.push_back(std::move(batch).finish());
  nodes_.back().blend = blend_;
}

void Painter::figure(std::span<const Vec2> outline, Closure closure, double stroke_pixels, Color color) {
  if (color.a <= 0) return;
  std::vector<Projected> points;
  points.reserve(outline.size());
  for (const Vec2 point : outline) points.push_back(projection_.project(pose_.point(at_depth(point))));
  // The cuts lie far enough outside the output that no stroke along them shows.
  const Rect guard = Rect{{}, projection_.size().as_vector()}.grown(Vec2{1, 1} * (stroke_pixels + 2));
  points = clipped(points, closure, [](const Projected& p) { return p.w - nearest_w; });
  for (const Vec3 side : {Vec3{1, 0, -guard.min.x}, Vec3{-1, 0, guard.max.x}, Vec3{0, 1, -guard.min.y},
                          Vec3{0, -1, guard.max.y}}) {
    points =
        clipped(points, closure, [side](const Projected& p) { return dot(side, at_depth(p.scaled, p.w)); });
  }
  if (points.size() < 2) return;
  Figure figure{
      .closed = closure == Closure::closed, .stroke_width = stroke_pixels, .color = color.premultiplied()};
  for (const Projected& point : points) figure.outline.push_back(point.pixel());
  nodes_.emplace_back(std::move(figure));
}

}  // namespace fxreel
