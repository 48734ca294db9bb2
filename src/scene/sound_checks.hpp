#pragma once

#include "scene/layer_directory.hpp"

namespace fxreel {

/// That no track has a shot's name, that each `duck` names a source of sound, and that none leads back to
/// itself. It takes a scene with other errors too.
void check_sound_names(const Scene& scene, const Value& document, const LayerDirectory& layers,
                       Diagnostics& diagnostics);

/// Warns of sound that misses the scene, or that its end cuts off. For a scene that was bound without error.
void check_sound_fits(const Scene& scene, const Value& document, const LayerDirectory& layers,
                      Diagnostics& diagnostics);

}  // namespace fxreel
