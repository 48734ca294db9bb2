#pragma once

#include "world/loop_fit.hpp"

namespace fxreel {

/// Makes a valid scene periodic over its duration, as far as its parts allow. A scene whose clock stands
/// still is that already and gets no `loop`. A duration of less than two steps is an error at `where`.
LoopReport make_loop(Scene& scene, const Location& where, Diagnostics& diagnostics);

}  // namespace fxreel
