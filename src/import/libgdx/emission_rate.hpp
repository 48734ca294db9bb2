#pragma once

#include "import/libgdx/emitter.hpp"

namespace fxreel::libgdx {

/// That of the game whose particles are matched.
constexpr double frame_rate = 60;

/// What an emission really gives. The engine keeps rates in whole numbers and time in whole milliseconds, and
/// so loses up to a twentieth.
Quantity effective_rate(Quantity emission);

}  // namespace fxreel::libgdx
