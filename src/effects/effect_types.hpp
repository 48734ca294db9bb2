#pragma once

#include <span>

#include "world/effect.hpp"

namespace fxreel {

/// Every type of effect, in the order that the manual lists them.
std::span<const EffectType> effect_types();
/// In either case. Null if there is none of that name.
const EffectType* find_effect_type(std::string_view name);

}  // namespace fxreel
