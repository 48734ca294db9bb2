#pragma once

#include "world/scene.hpp"

namespace fxreel {

/// Where a layer stands, from its keys and the moment of its parent.
Moment moment_within(const Moment& parent, const CommonKeys& keys, const Layer& layer, const Stage& stage);

}  // namespace fxreel
