#pragma once

#include "compose/pass_list.hpp"
#include "draw/filter.hpp"

namespace fxreel {

/// Adds what a filter needs first, and returns the draw that applies it to the destination's area. `source`
/// holds the picture in `known`, which takes in that area; the pixels next to it are lost.
DrawPass filter_pass(const Filter& filter, const RenderTarget& source, const PixelRect& known,
                     const Destination& destination, PassList& list);

}  // namespace fxreel
