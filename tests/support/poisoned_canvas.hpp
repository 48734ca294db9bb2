#pragma once

#include "compose/composer.hpp"
#include "compose/tiling.hpp"
#include "gl/driver.hpp"
#include "render/cpu_device.hpp"

namespace fxreel::test {

/// Draws as a renderer does, but first fills each target that a frame takes from the pool with what no
/// picture holds: NaN, or else magenta. A GPU may leave anything there.
class PoisonedCanvas {
 public:
  /// In tiles, it draws plainly, and pretends that the driver's longest side is a third of each plan's, or
  /// else 128 pixels.
  enum class Way { quickest, plain, in_tiles };

  explicit PoisonedCanvas(Way way = Way::quickest) : way_(way) {}

  /// With straight alpha.
  Image draw(const Exposure& exposure);

 private:
  Way way_;
  Driver driver_{Backend::egl, AllowedDrivers::any, {.plain = way_ != Way::quickest}};
  std::unique_ptr<RenderDevice> device_ = quickest_device(driver_);
  WrittenTargets written_;
  Composer composer_{driver_.leaves_drawing_to_cpu() ? Splatting::on : Splatting::off};
};

}  // namespace fxreel::test
