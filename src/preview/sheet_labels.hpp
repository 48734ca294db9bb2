#pragma once

#include <filesystem>
#include <string>

#include "scene/loader.hpp"

namespace fxreel {

/// One printable line of at most so many letters' width, with "…" for what is cut from its middle.
std::string label_text(const std::string& text, std::size_t most_letters);

/// Loads a scene that was made in memory, as if it were a file in a folder. A character of its `text`
/// layers that no font has becomes a question mark.
LoadedScene load_labelled_scene(Value scene, const std::filesystem::path& folder);

}  // namespace fxreel
