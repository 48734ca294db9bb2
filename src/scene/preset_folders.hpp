#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "param/value.hpp"

namespace fxreel {

/// Those of the job.
const std::vector<std::filesystem::path>& preset_folders();

/// The file of the user's preset that a text value names, in either case. A built-in preset sees only
/// built-in ones, and a preset that names itself means the one that it hides.
std::optional<std::filesystem::path> user_preset_file(const Value& name);

/// The built-in presets and the user's, sorted, each name once.
std::vector<std::string> preset_names();

}  // namespace fxreel
