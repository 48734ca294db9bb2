#pragma once

#include "report/results.hpp"

namespace fxreel {

/// What a terminal shows of one scene's results: a line for each that did not simply pass, with its causes,
/// or else one line for them all. The command that accepts their changes comes last.
std::string lines_of_scene(std::span<const Result> results, bool failures_only);

std::string line_of(const Orphan& orphan);

}  // namespace fxreel
