#include "draw/painter.hpp"

#include <utility>

namespace fxreel {
namespace {

constexpr double widest_line = 100'000;  // pixels; keeps within the rasteriser's fixed-point numbers

}  // namespace

double Painter::pixels_per_point() const {
  const double w = std::max(projection_.project(pose_.origin).w, nearest_w);
  return projection_.pixels_per_point() * pose_.mean_scale() / w;
}

void Painter::rect(PaintedRect rect) {
  std::optional<Node> node = place_rect(rect, pose_, projection_);
  if (!node) return;
  nodes_.push_back(std::move(*node));
  rect_ = std::move(rect);
}

void Painter::fill(std::span<const Vec2> outline, Color color) { path(outline, Closure::closed, 0, color); }

void Painter::stroke(std::span<const Vec2> outline, Closure closure, double width, Color color) {
  const double pixels = std::min(width * pixels_per_point(), widest_line);
  if (pixels <= 0) return;
  // A hairline is drawn a pixel wide and fainter, which looks the same and cannot break up.
  path(outline, closure, std::max(pixels, 1.0), color.faded(std::min(pixels, 1.0)));
}

void Painter::sprites(SpriteBatch batch) {
  if (batch.empty()) return;
  nodes_.push_back(std::move(batch).finish());
  nodes_.back().blend = blend_;
}

void Painter::triangles(Triangles triangles, Paint paint, std::vector<RandomKey> particles) {
  if (triangles.indices.empty()) return;
  nodes_
      .emplace_back(Primitives{
          std::make_shared<const Triangles>(std::move(triangles)), std::move(paint),
          particles.empty() ? nullptr : std::make_shared<const std::vector<RandomKey>>(std::move(particles))})
      .blend = blend_;
}

void Painter::region(std::span<const std::vector<Vec2>> contours, const Ink& ink) {
  if (ink.color.a <= 0) return;
  VectorPath path{.color = ink.color.premultiplied(),
                  .spread = std::min(ink.spread * pixels_per_point(), widest_line / 2),
                  .hollow = ink.hollow,
                  .even_odd = ink.even_odd};
  for (const std::vector<Vec2>& contour : contours) {
    const std::vector<Vec2> pixels = on_screen(contour, ink.offset, Closure::closed, path.spread);
    if (pixels.size() < 3) continue;
    if (!path.outline.empty()) path.breaks.push_back(path.outline.size());
    path.outline.insert(path.outline.end(), pixels.begin(), pixels.end());
  }
  if (!path.outline.empty()) nodes_.emplace_back(std::move(path));
}

void Painter::merge() {
  for (Node& node : nodes_) node.blend = Blend::normal();
  if (nodes_.empty()) return;
  Node merged(std::exchange(nodes_, {}));
  nodes_.push_back(std::move(merged));
}

void Painter::blur(double deviation) {
  Filter filter = Filter::blur(deviation * pixels_per_point());
  if (nodes_.empty() || filter.steps.empty()) return;
  Node blurred(Filtered{std::exchange(nodes_, {}), std::move(filter)});
  nodes_.push_back(std::move(blurred));
  rect_.reset();
}

std::vector<Vec2> Painter::on_screen(std::span<const Vec2> outline, Vec2 offset, Closure closure,
                                     double margin) const {
  std::vector<Projected> points;
  points.reserve(outline.size());
  for (const Vec2 point : outline)
    points.push_back(projection_.project(pose_.point(at_depth(point + offset))));
  const auto cut = [&](const auto& height) {
    if (std::ranges::any_of(points, [&](const Projected& p) { return !(height(p) >= 0); }))
      points = clipped(points, closure, height);
  };
  // The cuts lie far enough outside the output that no stroke along them shows.
  const Rect guard = Rect{{}, projection_.size().as_vector()}.grown(Vec2{1, 1} * (margin + 2));
  cut([](const Projected& p) { return p.w - nearest_w; });
  for (const Vec3 side : {Vec3{1, 0, -guard.min.x}, Vec3{-1, 0, guard.max.x}, Vec3{0, 1, -guard.min.y},
                          Vec3{0, -1, guard.max.y}})
    cut([side](const Projected& p) { return dot(side, at_depth(p.scaled, p.w)); });
  std::vector<Vec2> pixels(points.size());
  std::ranges::transform(points, pixels.begin(), &Projected::pixel);
  return pixels;
}

void Painter::path(std::span<const Vec2> outline, Closure closure, double stroke_pixels, Color color) {
  if (color.a <= 0) return;
  VectorPath path{on_screen(outline, {}, closure, stroke_pixels), closure == Closure::closed, stroke_pixels,
                  color.premultiplied()};
  if (path.outline.size() >= 2) nodes_.emplace_back(std::move(path));
}

}  // namespace fxreel
