#pragma once

#include "import/libgdx/effect_images.hpp"
#include "import/libgdx/emitter.hpp"

namespace fxreel::libgdx {

/// It behaves as the emitter does in a game that runs at 60 frames a second.
ImportedHose hose_of(const Emitter& emitter, const std::string& name, const std::vector<Sprite>& sprites);

}  // namespace fxreel::libgdx
