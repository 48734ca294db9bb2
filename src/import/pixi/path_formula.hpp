#pragma once

#include "import/pixi/curves.hpp"

namespace fxreel::pixi {

/// From a formula in `x` with the names of JavaScript's `Math`. It is only ever arithmetic, and gives 0 where
/// it has no value. Throws `InvalidInput`.
std::function<double(double x)> path_of(const Value& formula);

}  // namespace fxreel::pixi
