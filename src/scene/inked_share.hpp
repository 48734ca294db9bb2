#pragma once

#include "base/image.hpp"

namespace fxreel {

/// How far the ink in a texture's cells reaches from their middles, as a share of the way to their sides.
/// A particle's picture often has a wide clear border.
double inked_share(const Image& premultiplied, Vec2 cells);

}  // namespace fxreel
