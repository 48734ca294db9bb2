#pragma once

#include "import/pixi/emitter_art.hpp"

namespace fxreel::pixi {

/// It behaves as the emitter does in a game that runs at 60 frames a second. Throws `InvalidInput`.
ImportedHose hose_of(const Emitter& emitter, const std::string& name, const Location& where,
                     const ImportContext& context);

}  // namespace fxreel::pixi
