#pragma once

#include <optional>

#include "base/transform.hpp"

namespace fxreel {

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
