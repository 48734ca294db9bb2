#pragma once

#include <vector>

#include "base/geometry.hpp"
#include "base/random.hpp"

namespace fxreel {

/// A jagged line from (0, 0) to (1, 0) with this many straight runs. Its y stays within 1 either way, and x
/// never falls.
std::vector<Vec2> jagged_line(RandomKey random, int runs);

/// The y of such a line at an x.
double height_at(const std::vector<Vec2>& line, double x);

}  // namespace fxreel
