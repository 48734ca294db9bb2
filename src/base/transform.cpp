#include "base/transform.hpp"

#include "base/maths.hpp"

namespace fxreel {

Transform Transform::from(Vec3 position, Vec3 degrees, Vec3 scale) {
  const Vec2 x = maths::heading(degrees.x);
  const Vec2 y = maths::heading(degrees.y);
  const Vec2 z = maths::heading(degrees.z);
  const Transform scaled{{scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, scale.z}, {}};
  const Transform about_x{{1, 0, 0}, {0, x.x, x.y}, {0, -x.y, x.x}, {}};
  const Transform about_y{{y.x, 0, -y.y}, {0, 1, 0}, {y.y, 0, y.x}, {}};
  const Transform about_z_and_moved{{z.x, z.y, 0}, {-z.y, z.x, 0}, {0, 0, 1}, position};
  return about_z_and_moved * about_y * about_x * scaled;
}

}  // namespace fxreel
