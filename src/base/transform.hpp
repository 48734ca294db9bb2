#pragma once

#include <optional>

#include "base/geometry.hpp"

namespace fxreel {

/// An affine map in three dimensions, held as the images of the axes and the origin.
struct Transform {
  Vec3 x_axis{1, 0, 0};
  Vec3 y_axis{0, 1, 0};
  Vec3 z_axis{0, 0, 1};
  Vec3 origin;

  /// Scales, then turns by `degrees` about x, y and z in that order, then moves.
  static Transform from(Vec3 position, Vec3 degrees, Vec3 scale);

  constexpr Vec3 direction(Vec3 v) const { return x_axis * v.x + y_axis * v.y + z_axis * v.z; }
  constexpr Vec3 point(Vec3 p) const { return origin + direction(p); }
  /// The factor for things that stay round and face the viewer, such as particles and line widths.
  double mean_scale() const { return std::sqrt(length(x_axis) * length(y_axis)); }
  bool operator==(const Transform&) const = default;
};

/// Applies `inner` first.
constexpr Transform operator*(const Transform& outer, const Transform& inner) {
  return {outer.direction(inner.x_axis), outer.direction(inner.y_axis), outer.direction(inner.z_axis),
          outer.point(inner.origin)};
}

/// Nothing for a transform that flattens space.
inline std::optional<Transform> inverse_of(const Transform& transform) {
  const Vec3 x = cross(transform.y_axis, transform.z_axis);
  const Vec3 y = cross(transform.z_axis, transform.x_axis);
  const Vec3 z = cross(transform.x_axis, transform.y_axis);
  const double volume = dot(transform.x_axis, x);
  if (std::abs(volume) < 1e-30 || !std::isfinite(volume)) return std::nullopt;
  Transform inverse{Vec3{x.x, y.x, z.x} * (1 / volume),
                    Vec3{x.y, y.y, z.y} * (1 / volume),
                    Vec3{x.z, y.z, z.z} * (1 / volume),
                    {}};
  inverse.origin = inverse.direction(transform.origin) * -1;
  return inverse;
}

}  // namespace fxreel
