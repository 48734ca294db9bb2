#pragma once

#include "compose/pass_list.hpp"

namespace fxreel {

/// Draws the lamps and their shadows into a map, and then applies it to what the destination holds.
void add_light_passes(const LightMap& map, double opacity, const Destination& destination, PassList& list);

}  // namespace fxreel
