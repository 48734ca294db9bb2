#pragma once

#include "compose/composer.hpp"
#include "gl/driver.hpp"

namespace fxreel::test {

/// Draws as a renderer does, but first fills each target that a frame takes from the pool with what no
/// picture holds: NaN, or else magenta. A GPU may leave anything there.
class PoisonedCanvas {
 public:
  /// With a side, it pretends that the driver takes no larger texture.
  explicit PoisonedCanvas(std::optional<int> largest_side = {});

  /// With straight alpha.
  Image draw(const Exposure& exposure);

 private:
  Driver driver_{Backend::egl};
  std::unique_ptr<Easel> easel_ = driver_.make_easel();
  Composer composer_{driver_.wants_splatting() ? Splatting::on : Splatting::off};
  int largest_side_;
};

}  // namespace fxreel::test
