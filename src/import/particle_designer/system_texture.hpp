#pragma once

#include "import/particle_designer/system_keys.hpp"

namespace fxreel {

/// A particle system's image: the name of the file beside it or else, as in the game, the embedded one as a
/// `data:` address. Null, with a warning, if it has neither. Throws `InvalidInput` if it is damaged.
Value texture_of(SystemKeys& keys, const ImportContext& context);

}  // namespace fxreel
