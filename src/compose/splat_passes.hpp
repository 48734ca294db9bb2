#pragma once

#include "draw/passes.hpp"

namespace fxreel {

/// Hands large batches of round sprites to the CPU, which draws them many times faster than a software
/// driver does. The choice depends on each draw alone, so a frame's bytes still do not depend on history.
Plan with_splatting(Plan plan);

}  // namespace fxreel
