#pragma once

#include "import/formats/parsed_file.hpp"

namespace fxreel {

/// A scene with a Tiled map's art and, over all of that, its objects as surfaces. Throws `InvalidInput`.
Value map_scene(const Value& map, const ImportContext& context);

}  // namespace fxreel
