#pragma once

#include <filesystem>
#include <string>

namespace fxreel {

/// Why a name that works on Windows or macOS leads to no file here: "; it could mean A.png or a.PNG, which…".
/// Empty if the file is there, or nothing suggests that. It searches folders, so it is for messages only.
std::string hint_for_missing(const std::filesystem::path& path);

}  // namespace fxreel
