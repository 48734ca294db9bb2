#pragma once

#include "draw/passes.hpp"

namespace fxreel {

/// Whether the CPU draws what it is quicker at than a software driver.
enum class Splatting { off, on };

/// Hands large batches of round sprites to the CPU, which draws them many times faster than a software
/// driver does. The choice depends on each draw alone, so a frame's bytes still do not depend on history.
std::vector<Pass> with_sprites_splatted(std::vector<Pass> passes);

}  // namespace fxreel
