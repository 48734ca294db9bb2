#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace fxreel {

/// UTF-8 from UTF-8 or, if it starts with a byte order mark, UTF-16. The mark is dropped.
/// Nothing, if the UTF-16 is damaged.
std::optional<std::string> as_utf8(std::string_view bytes);
/// With U+FFFD for each byte that is not UTF-8, as in file names from other systems.
std::string valid_utf8(std::string_view text);

/// Nothing, if it is not UTF-8.
std::optional<std::u32string> characters_of(std::string_view utf8);
std::string utf8_of(std::u32string_view characters);

}  // namespace fxreel
