#pragma once

#include <optional>

#include "compose/node_passes.hpp"

namespace fxreel {

/// Does for a light map on the CPU, in one go, what light.frag and lit.frag do in many passes. Nothing unless
/// all its lamps are plain (round, linear and flat, with no image or shadows) and it darkens many opaque
/// bytes.
std::optional<PatchPass> splatted_lights(const Node& node, const Destination& destination);

}  // namespace fxreel
