#pragma once

#include "import/formats/xml.hpp"

namespace fxreel {

/// A Tiled map, tileset or template in the shape that Tiled gives it as JSON. Numbers stay texts, and tile
/// data stays encoded.
Value tiled_from(const XmlElement& root);

}  // namespace fxreel
