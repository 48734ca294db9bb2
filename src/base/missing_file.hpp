#pragma once

#include <filesystem>
#include <string>

namespace fxreel {

/// Why a name that works on Windows or macOS leads to no file here: "; there is art/a.png, whose case…".
/// Empty if nothing suggests that.
std::string hint_for_missing(const std::filesystem::path& path);

}  // namespace fxreel
