#pragma once

#include <string>

namespace fxreel {

/// The manual's reference page, in Markdown: every key with its form, range, default and meaning.
std::string scene_reference();

}  // namespace fxreel
