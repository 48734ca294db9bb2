#pragma once

#include "world/scene.hpp"

namespace fxreel {

/// Where a layer stands, from its keys and the moment of its parent.
Moment moment_within(const Moment& parent, const CommonKeys& keys, const Layer& layer, const Stage& stage);

/// Moves a layer that has the key `along` from its parent's origin to its place on the path.
void carry_along(Moment& moment, const Moment& parent, const CommonKeys& keys);

}  // namespace fxreel
