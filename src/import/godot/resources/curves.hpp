#pragma once

#include <optional>

#include "import/godot/files/object.hpp"

namespace fxreel::godot {

/// A `Curve`, or the one in a `CurveTexture`, as a function on 0 to 1. `axis` picks one of a
/// `CurveXYZTexture`. Empty for null, and for a texture that holds no curve.
std::function<double(double)> curve_of(const Object::Shared& resource, int axis = 0);

/// A `Gradient`, or the one in a gradient texture. Its channels may pass 1. Empty as above.
std::function<Color(double)> gradient_of(const Object::Shared& resource);

/// The colours of a `GradientTexture2D`, by shares of its sides from the top left.
std::function<Color(Vec2)> fill_of(const Object& texture);

/// A `Curve2D`, cut into short lines.
struct BakedPath {
  struct Spot {
    Vec2 position;
    Vec2 heading{1, 0};
  };

  double length() const { return distances.empty() ? 0 : distances.back(); }
  /// It needs two points.
  Spot at(double distance) const;

  std::vector<Vec2> points;
  std::vector<double> distances;  // from the start to each point
};
std::shared_ptr<const BakedPath> path_of(const Object& curve);

/// Catmull and Rom's curve from `from` to `to`.
template <class T>
T cubic_between(T before, T from, T to, T after, double share) {
  const T square = before * 2 - from * 5 + to * 4 - after;
  const T cube = (from - to) * 3 + after - before;
  return from + (to - before + (square + cube * share) * share) * (share / 2);
}

/// A cubic Bezier curve.
template <class T>
T bezier_between(T from, T first, T second, T to, double share) {
  const T middle = mix(first, second, share);
  return mix(mix(mix(from, first, share), middle, share), mix(middle, mix(second, to, share), share), share);
}

}  // namespace fxreel::godot
