#pragma once

#include "cli/command.hpp"

namespace fxreel {
namespace option {

/// Every command takes it.
constexpr Option presets{"--presets", "DIR", Option::Count::any,
                         "A folder of your own presets; FXREEL_PRESETS may list more, with colons"};

}  // namespace option

/// Puts the option's folders to use, and then those of the environment. Throws a usage `Failure`.
void use_preset_option(const Arguments& arguments);

}  // namespace fxreel
