#pragma once

#include <map>
#include <vector>

#include "world/world.hpp"

namespace fxreel {

/// One thing in a picture, such as a particle or a sprite.
struct SeenPatch {
  Rect box;           // in points
  double weight = 0;  // how much it catches the eye: its side, times a share for how faint it is
};

struct SeenPatches {
  std::vector<SeenPatch> particles;
  std::vector<SeenPatch> scenery;       // all else, but for what fills any frame
  int moments = 0;                      // that had particles
  std::map<Hash, double> inked_shares;  // a cache, by the textures' keys

  /// Adds what a world shows at a scene time within its last step, far beyond its frame too. It needs no GL.
  void add(const World& world, Seconds time);
};

}  // namespace fxreel
