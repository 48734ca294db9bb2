#pragma once

#include <filesystem>

#include "cli/command.hpp"

namespace fxreel {
namespace option {

/// Every command takes it.
constexpr Option presets{"--presets", "DIR", Option::Count::any,
                         "A folder of your own presets; FXREEL_PRESETS may list more, with colons"};

}  // namespace option

/// The option's folders, and then those of the environment. Throws a usage `Failure`.
std::vector<std::filesystem::path> preset_folders_of(const Arguments& arguments);

}  // namespace fxreel
