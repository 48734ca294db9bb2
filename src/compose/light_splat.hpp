#pragma once

#include <optional>

#include "draw/passes.hpp"
#include "draw/picture.hpp"

namespace fxreel {

/// Does on the CPU, in one go, what light.frag and lit.frag do in many passes. Nothing unless all lamps are
/// plain (round, linear, flat, with no image and no shadows) and the target is opaque and holds bytes.
std::optional<PatchPass> splatted_lights(const LightMap& map, double opacity, const Target& target, PixelRect area);

}  // namespace fxreel
