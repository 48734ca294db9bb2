#pragma once

#include "scene/loader.hpp"
#include "shots/reel.hpp"

namespace fxreel {

// What the page knows of a loaded scene; see page/types.ts. Places are shares of the picture from its top
// left.

/// Its times, its screen and its expanded document. It must have been kept as written.
Value outline_of(const LoadedScene& loaded);

/// Where each layer stands and what it covers, in the order of the layers; null for one that is not there.
Value marks_of(const Reel& reel, PixelSize screen);

}  // namespace fxreel
