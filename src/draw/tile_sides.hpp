#pragma once

#include "draw/mesh.hpp"

namespace fxreel {

/// Which sides of a tile stand free. Those get a smooth edge. One that lies against another tile must
/// stay hard, since two half-covered pixels do not add up to a whole one and would show as a crack.
struct FreeSides {
  bool left = false;
  bool right = false;
  bool bottom = false;
  bool top = false;
};

FreeSides free_sides(const Mesh& mesh, int column, int row);

}  // namespace fxreel
