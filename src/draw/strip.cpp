#include "draw/strip.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "draw/painted_rect.hpp"
#include "draw/strip_outline.hpp"

namespace fxreel {
namespace {

Vertex strip_vertex(const Projected& point, double along, double across, double half_width,
                    Premultiplied color) {
  return vertex_at(point, {along, across}, {half_width, 0}, color);
}

/// The vertices of a rib, from its left end. One that is straight has none in its middle.
struct RibVertices {
  std::uint32_t left = 0;
  std::optional<std::uint32_t> middle;
  std::uint32_t right = 0;
};

void join_ribs(const RibVertices& a, const RibVertices& b, std::vector<std::uint32_t>& indices) {
  const std::uint32_t from = a.middle.value_or(a.left);
  const std::uint32_t to = b.middle.value_or(b.right);
  if (a.middle) indices.insert(indices.end(), {a.left, b.left, from});
  if (b.middle) indices.insert(indices.end(), {to, b.right, a.right});
  // The ribs of a fan share their middle, and a triangle costs the same however thin it is.
  if (from != to) indices.insert(indices.end(), {from, b.left, to, from, to, a.right});
}

void add_ribs(std::span<const Rib> ribs, Triangles& triangles) {
  std::optional<RibVertices> earlier;
  const Rib* last = nullptr;
  for (const Rib& rib : ribs) {
    const auto add = [&](Vec2 pixel, double side) {
      triangles.vertices.push_back(strip_vertex({pixel}, rib.along, side * (rib.half_width + strip_margin),
                                                rib.half_width, rib.color));
      return static_cast<std::uint32_t>(triangles.vertices.size() - 1);
    };
    RibVertices own{.left = add(rib.ends[0], 1), .right = add(rib.ends[1], -1)};
    if (rib.is_bent)
      own.middle = last != nullptr && last->is_bent && last->center == rib.center ? earlier->middle
                                                                                  : add(rib.center, 0);
    last = &rib;
    if (earlier) join_ribs(*earlier, own, triangles.indices);
    earlier = own;
  }
}

void add_run(std::span<const StripSample> samples, const StripStyle& style, const Projection& projection,
             Triangles& triangles) {
  Rect bounds = Rect::nothing();
  for (const StripSample& sample : samples)
    bounds.include(Rect{sample.center, sample.center}.grown(Vec2{4, 4} * (sample.half_width + strip_margin)));
  if (samples.size() < 2 || intersection(bounds, {{}, projection.size().as_vector()}).empty()) return;
  std::vector<StripSample> needed = simplified(samples);
  if (needed.size() >= 2) add_ribs(ribs_of(std::move(needed), style), triangles);
}

/// A band's rungs on the screen.
class BandView {
 public:
  BandView(std::span<const StripRung> rungs, Closure closure, const Projection& projection)
      : rungs_(rungs), closure_(closure), projection_(projection) {}

  /// `side` is 1 or -1. With `beyond`, it lies so many pixels further along, and is clear.
  Vertex edge_vertex(std::size_t index, double side, double beyond = 0) const {
    const StripRung& rung = rungs_[index];
    const Vec2 heading = heading_at(index, side);
    Projected edge = edge_of(rung, side * rung.half_width);
    edge.w = std::max(edge.w, nearest_w);
    const Vec2 axis =
        edge.pixels_along(projection_.project(rung.center + rung.axis) - projection_.project(rung.center));
    constexpr double longest = 4;  // pixels; an edge that runs along its rung would need a spike
    const double margin =
        std::min(strip_margin / std::max({std::abs(cross(axis, heading)), length(axis) / longest, 1e-9}),
                 widest_margin);
    const double across = std::max(side * (rung.half_width + margin), rung.lowest);
    Projected point = edge_of(rung, across);
    point.scaled = point.scaled + heading * (beyond * point.w);
    return strip_vertex(point, rung.along, across, rung.half_width,
                        beyond == 0 ? rung.color.premultiplied() : Premultiplied{});
  }

 private:
  Projected edge_of(const StripRung& rung, double across) const {
    return projection_.project(rung.center + rung.axis * std::max(across, rung.lowest));
  }

  Vec2 heading_at(std::size_t index, double side) const {
    const std::size_t last = rungs_.size() - 1;
    const bool is_closed = closure_ == Closure::closed;
    const auto pixel = [&](std::size_t i) {
      Projected point = edge_of(rungs_[i], side * rungs_[i].half_width);
      point.w = std::max(point.w, nearest_w);
      return point.pixel();
    };
    const std::size_t after_last = is_closed ? 1 : last;
    const std::size_t before_first = is_closed ? last - 1 : 0;
    const Vec2 way =
        pixel(index < last ? index + 1 : after_last) - pixel(index > 0 ? index - 1 : before_first);
    return length(way) > 1e-9 ? way * (1 / length(way)) : Vec2{};
  }

  std::span<const StripRung> rungs_;
  Closure closure_;
  const Projection& projection_;
};

}  // namespace

void add_strip(std::span<const StripPoint> points, const StripStyle& style, const Projection& projection,
               Triangles& triangles) {
  constexpr double widest = 100'000;  // pixels; a vertex is a float
  constexpr double nearest = 1e-3;    // pixels between two points that give a direction
  StripStyle own = style;
  std::vector<StripSample> samples;
  samples.reserve(points.size());
  const double half_pixels = projection.pixels_per_point() / 2;
  for (const StripPoint& point : points) {
    const Projected seen = projection.project(point.position);
    if (seen.w < nearest_w) {
      own.closure = Closure::open;
      add_run(std::exchange(samples, {}), own, projection, triangles);
      continue;
    }
    const Vec2 pixel = seen.pixel();
    if (!samples.empty() &&
        dot(pixel - samples.back().center, pixel - samples.back().center) < nearest * nearest)
      continue;
    samples.push_back({pixel, std::min(point.width * half_pixels / seen.w, widest),
                       point.color.premultiplied(), point.along});
  }
  add_run(samples, own, projection, triangles);
}

void add_band(std::span<const StripRung> rungs, Closure closure, const Projection& projection,
              Triangles& triangles) {
  if (rungs.size() < 2) return;
  const BandView view(rungs, closure, projection);
  std::optional<RibVertices> earlier;
  const auto add = [&](std::size_t index, double beyond) {
    const auto first = static_cast<std::uint32_t>(triangles.vertices.size());
    for (const double side : {1, -1}) triangles.vertices.push_back(view.edge_vertex(index, side, beyond));
    const RibVertices own{first, std::nullopt, first + 1};
    if (earlier) join_ribs(*earlier, own, triangles.indices);
    earlier = own;
  };
  if (closure == Closure::open) add(0, -1);
  for (std::size_t i = 0; i < rungs.size(); ++i) add(i, 0);
  if (closure == Closure::open) add(rungs.size() - 1, 1);
}

}  // namespace fxreel
