#pragma once

#include <span>

#include "draw/primitives.hpp"

namespace fxreel {

/// A line that blocks light, in pixels.
struct Wall {
  Vec2 start;
  Vec2 end;
  bool part_of_a_loop = false;  // then the wall behind it hides the same light, and must not count again
};

struct Shadows {
  Triangles triangles;  // for shadow.frag: each wall's shadow, with the wall's ends relative to the source
  double source_radius = 0;
};

/// The shadows that a disc of light casts within an area, all in pixels. The disc is shrunk until it
/// touches no wall, so that none of it shines from the other side. A wall through its centre casts none.
Shadows cast_shadows(Vec2 source, double source_radius, std::span<const Wall> walls, const Rect& area);

}  // namespace fxreel
