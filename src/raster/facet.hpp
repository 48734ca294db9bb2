#pragma once

#include <functional>
#include <optional>

#include "base/image.hpp"
#include "draw/primitives.hpp"

namespace fxreel {

/// A triangle or a parallelogram, over which what its vertices say is linear.
struct Facet {
  enum Value {
    u,
    v,
    s,
    t,
    red,
    green,
    blue,
    alpha,
    nearness,
    value_count
  };  // each times the last, which is 1 / w
  using Values = std::array<float, value_count>;

  /// The pixels of one row whose centres it covers.
  struct Span {
    int from = 0;
    int to = 0;
  };
  struct Edge {
    double top = 0;
    double bottom = 0;
    double x = 0;  // at its top
    double slope = 0;
  };

  /// Left edges count and right ones do not, so neighbours share no pixel and leave no gap.
  Span span_in(int row, const PixelRect& area) const {
    const double y = row + 0.5;
    double left = area.x + area.width;
    double right = area.x;
    for (const Edge& edge : edges) {
      if (y < edge.top || y >= edge.bottom) continue;
      const double x = edge.x + (y - edge.top) * edge.slope;
      left = std::min(left, x);
      right = std::max(right, x);
    }
    const auto first_past = [&area](double x) {
      return static_cast<int>(std::ceil(std::clamp<double>(x, area.x, area.x + area.width) - 0.5));
    };
    return {first_past(left), first_past(right)};
  }

  /// A value's steps to the next pixel and the next row; in perspective, at its first corner.
  Vec2 slope_of(Value value) const {
    const double here = at[value] / at[nearness];
    return Vec2{across[value] - here * across[nearness], down[value] - here * down[nearness]} *
           (1.0 / at[nearness]);
  }

  std::array<Edge, 4> edges;
  Rect bounds;  // in pixels, within the area
  Rect uv_bounds;
  int first_row = 0;
  int end_row = 0;
  Vec2 origin;  // the pixel centre at which it has the values `at`
  Values at{};
  Values across{};
  Values down{};
  std::optional<Premultiplied> even_color;  // if all its corners have the same
  float inset = 0;                          // the least of s, t, 1 - s and 1 - t over it
  bool is_in_perspective = false;
  bool winds_clockwise = false;  // on the screen
};

/// The largest ratio of two distances from the eye within one triangle; infinite if one would be clipped.
double depth_ratio_of(const Geometry& geometry);

/// Those that may touch an area, in order. Their colours are times `opacity`.
void for_each_facet(const Geometry& geometry, const PixelRect& area, float opacity,
                    const std::function<void(const Facet&)>& visit);

}  // namespace fxreel
