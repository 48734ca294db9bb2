#pragma once

#include <span>

#include "world/transition.hpp"

namespace fxreel {

/// The plain ones, and then each effect that clears the picture.
std::span<const TransitionType> transition_types();
/// In either case; null if there is none.
const TransitionType* find_transition_type(std::string_view name);
/// The names of the effects among them.
std::vector<std::string> clearing_effect_names();

}  // namespace fxreel
