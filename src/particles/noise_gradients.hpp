#pragma once

#include "particles/noise.hpp"

namespace fxreel {

/// Places, with each coordinate side by side for vector instructions.
struct NoiseRun {
  static constexpr std::size_t longest = 64;

  std::array<double, longest> x{};
  std::array<double, longest> y{};
  std::array<double, longest> z{};

  void set(std::size_t index, Vec3 place) {
    x[index] = place.x;
    y[index] = place.y;
    z[index] = place.z;
  }
};

/// Replaces x and y of the first places with the gradient of the noise there. Each lane does the same
/// arithmetic in the same order, so the width of the vectors changes no bit.
void take_gradients(NoiseLattice& lattice, NoiseRun& run, std::size_t count);

}  // namespace fxreel
