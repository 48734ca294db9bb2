#pragma once

#include <functional>

#include "compose/pass_list.hpp"
#include "draw/picture.hpp"

namespace fxreel {

/// Adds what a user's shader draws off screen, with any earlier ticks that its feedback needs, and then has
/// `show` add the draw that reads it.
void add_shader_passes(const Shaded& shaded, const Destination& destination, PassList& list,
                       const std::function<void(DrawPass)>& show);

}  // namespace fxreel
