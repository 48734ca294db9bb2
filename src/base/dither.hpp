#pragma once

namespace fxreel {

constexpr int dither_side = 8;
constexpr int dither_levels = dither_side * dither_side;

/// A pixel's entry in Bayer's matrix, from 0 to `dither_levels` - 1. common.glsl has the same for shaders.
constexpr int dither_rank(int x, int y) {
  const int mixed = x ^ y;
  return (mixed & 1) << 5 | (y & 1) << 4 | (mixed & 2) << 2 | (y & 2) << 1 | (mixed & 4) >> 1 | (y & 4) >> 2;
}

}  // namespace fxreel
