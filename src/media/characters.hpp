#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/utf8.hpp"

// What Unicode says of characters, as far as typesetting needs it.

namespace fxreel {

/// An ISO 15924 tag.
enum class Script : std::uint32_t {};

/// For messages: `"é" (U+00E9)`.
std::string character_name(std::u32string_view letter);

/// Split at line ends of any kind, with a space for each tab.
std::vector<std::u32string> paragraphs_of(std::u32string_view text);
/// Each is a character with the marks and joiners that follow it.
std::vector<std::u32string_view> letters_of(std::u32string_view paragraph);

Script script_of(char32_t character);
/// False for digits, spaces and punctuation, which take the script around them.
bool is_own_script(Script script);
/// Whether its letters are written joined, so that spacing would tear them.
bool is_joined(Script script);

/// A space, or a character that only directs the layout.
bool is_blank(char32_t character);
/// A space at which a line may end, and which is then dropped.
bool is_breaking_space(char32_t character);
/// After a space, a hyphen or a dash, and between Chinese or Japanese characters.
bool may_break_between(char32_t before, char32_t after);

}  // namespace fxreel
