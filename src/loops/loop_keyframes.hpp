#pragma once

#include "world/loop_fit.hpp"

namespace fxreel {

/// Stretches the wiggles and the keyframes that repeat, so that a lap holds whole cycles of each. The first
/// frame keeps its values, unless it comes before the first key.
void fit_repeating_keyframes(const Table& table, LoopFit& fit);

/// The keys whose keyframes play once and do not end the lap as they start it.
std::vector<std::string> open_keyframes(const Table& table, const LoopFit& fit);

}  // namespace fxreel
