#pragma once

#include "compose/node_passes.hpp"

namespace fxreel {

/// Adds what a filter needs first, and returns the draw that applies it to an area of `source`.
DrawPass filter_pass(const Filter& filter, const Target& source, const Destination& destination,
                     std::vector<Pass>& passes);

}  // namespace fxreel
