#pragma once

#include <filesystem>
#include <string>

#include "scene/loader.hpp"

namespace fxreel {

/// The text of a scene file for a folder, which renders as the request does: its named variants and its
/// overrides are written in, and its file names lead from that folder. Throws `InvalidInput`.
std::string copy_of_scene(const SceneRequest& request, const std::filesystem::path& folder);

/// A short scene with comments, to start from.
std::string starter_scene();

}  // namespace fxreel
