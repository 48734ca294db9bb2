#pragma once

#include "draw/passes.hpp"

namespace fxreel {

struct PlainLamp {
  PixelRect area;
  Vec2 center;
  Vec2 radii_across;  // how far a pixel to the right leads in its own space
  Vec2 radii_down;
  float intensity = 0;
  Float4 color{};
};

struct PlainLights {
  std::vector<PlainLamp> lamps;
  Float4 darkness{};  // straight, with its whole strength in alpha
};

/// Darkens an area of an opaque patch as light.frag and lit.frag would. Every CPU gives the same bytes.
void splat_lights(const PlainLights& lights, const Patch& patch, PixelRect area);

}  // namespace fxreel
