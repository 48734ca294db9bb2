#pragma once

#include <string>
#include <string_view>

#include "base/utf8.hpp"

namespace fxreel {

/// Overwrites comments and trailing commas with spaces, so that all else keeps its place.
std::string as_strict_json(std::string text);

/// Where the string that opens at `quote` ends: just past its closing quote, or at the end of the text.
std::size_t end_of_string(std::string_view text, std::size_t quote);

}  // namespace fxreel
