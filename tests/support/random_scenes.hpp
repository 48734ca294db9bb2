#pragma once

#include <cstdint>
#include <string>

#include "param/value.hpp"
#include "support/scratch.hpp"

namespace fxreel::test {

enum class Numbers {
  usual,  // of the sizes that people write
  wild,   // often the end of a range, zero or next to it
};

/// Writes a valid scene of one second, with keys drawn from the parameter tables, and returns its path.
/// Consecutive seeds go through every type of effect and transition, and of layer but for footage.
/// Only what sets its cost is kept small.
std::string write_random_scene(const Scratch& scratch, std::int64_t seed, Numbers numbers);

}  // namespace fxreel::test
