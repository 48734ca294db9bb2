#pragma once

#include "scene/layer_directory.hpp"

namespace fxreel {

/// For a scene that was bound without error: marks the layers that are only masks, refuses masks and paths
/// that lead in circles or multiply without bound, and then has each layer check what it needs of others.
void link_layers(Scene& scene, const LayerDirectory& directory, Reader& reader);

}  // namespace fxreel
