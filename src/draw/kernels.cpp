#include "draw/kernels.hpp"

#include <algorithm>

#include "base/maths.hpp"

namespace fxreel {

double BlurKernel::reach() const {
  double widest = 0;
  for (const Gaussian& gaussian : gaussians) widest = std::max(widest, gaussian.deviation);
  // The eye sees faint light far better than a faint tint.
  return widest * (threshold ? 5 : 4) + (2 << finest_level);
}

double StreakKernel::reach(const Rect& area) const {
  double farthest = 0;
  for (const Vec2 corner : area.corners()) farthest = std::max(farthest, fxreel::length(corner - center));
  return fxreel::length(length) / 2 + farthest * (1 - zoom);
}

PixelGrid PixelGrid::through(Vec2 point, double cell, int supersampling) {
  cell = std::max<double>(cell, supersampling);
  // Rounding must not decide on which side of a border a pixel's centre lies.
  const auto before = [cell, supersampling](double at) {
    return -maths::wrap(supersampling / 128.0 - at, period * cell);
  };
  return {{before(point.x), before(point.y)}, cell, static_cast<double>(supersampling)};
}

double reach_of(const Kernel& kernel, const Rect& area) {
  constexpr double linear_taps = 8;  // pixels that a chain of them adds
  if (const auto* blur = std::get_if<BlurKernel>(&kernel)) return blur->reach();
  if (const auto* streak = std::get_if<StreakKernel>(&kernel)) return streak->reach(area) + linear_taps;
  if (const auto* dilation = std::get_if<DilationKernel>(&kernel)) return dilation->reach();
  return std::get<MosaicKernel>(kernel).grid.cell + 2;
}

Rect spread_by(const Kernel& kernel, const Rect& bounds) {
  const auto* streak = std::get_if<StreakKernel>(&kernel);
  if (streak == nullptr) return bounds.grown(Vec2{1, 1} * reach_of(kernel, bounds));
  if (bounds.empty()) return bounds;
  Rect spread = bounds.grown(Vec2{1, 1} * reach_of(kernel, {streak->center, streak->center}));
  const Rect around = spread.moved(-streak->center);
  spread.include(
      Rect{around.min * (1 / streak->zoom), around.max * (1 / streak->zoom)}.moved(streak->center));
  return spread;
}

}  // namespace fxreel
