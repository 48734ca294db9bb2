#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace fxreel {

/// UTF-8 from UTF-8 or, if it starts with a byte order mark, UTF-16. The mark is dropped.
/// Nothing, if the UTF-16 is damaged.
std::optional<std::string> as_utf8(std::string_view bytes);

/// Overwrites comments and trailing commas with spaces, so that all else keeps its place.
std::string as_strict_json(std::string text);

/// Where the string that opens at `quote` ends: just past its closing quote, or at the end of the text.
std::size_t end_of_string(std::string_view text, std::size_t quote);

}  // namespace fxreel
