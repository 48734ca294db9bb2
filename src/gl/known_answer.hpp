#pragma once

#include "gl/driver.hpp"

namespace fxreel {

/// Draws a small picture that takes each kind of pass, input and target, and throws a host `Failure` if it is
/// not what arithmetic says.
void check_known_answer(RenderDevice& device);

}  // namespace fxreel
