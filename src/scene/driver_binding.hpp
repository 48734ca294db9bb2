#pragma once

#include "scene/layer_directory.hpp"

namespace fxreel {

/// Gives each value that the reader found to be driven its seed or its sound. The scene was bound without
/// error.
void bind_drivers(const Scene& scene, const LayerDirectory& layers, Reader& reader);

}  // namespace fxreel
