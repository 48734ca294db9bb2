#pragma once

#include "draw/passes.hpp"

namespace fxreel {

enum class SplatShape { disc, soft_disc };
enum class SplatBlend { normal, add, screen };

struct SplatStyle {
  SplatShape shape = SplatShape::disc;
  SplatBlend blend = SplatBlend::normal;
  float opacity = 1;
};

/// False on a CPU with no vector instructions that Highway knows.
bool can_splat();

/// Draws round sprites on the CPU, in order, with the shapes of sprite.frag and the rounding of 8-bit
/// blending. Only `area`, which lies within the patch, changes. Every CPU gives the same bytes.
void splat(std::span<const Sprite> sprites, SplatStyle style, const Patch& patch, PixelRect area);

}  // namespace fxreel
