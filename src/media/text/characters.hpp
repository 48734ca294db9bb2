#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/utf8.hpp"

// What Unicode says of characters, as far as typesetting needs it. The rules are ICU's, for no one language.

namespace fxreel {

/// An ISO 15924 tag.
enum class Script : std::uint32_t {};

constexpr char32_t soft_hyphen = 0xad;

/// For messages: `"é" (U+00E9)`.
std::string character_name(std::u32string_view letter);

/// Split at line ends of any kind, with a space for each tab.
std::vector<std::u32string> paragraphs_of(std::u32string_view text);
/// The grapheme clusters: a character with its marks, a flag, or emoji that are joined into one.
std::vector<std::u32string_view> letters_of(std::u32string_view paragraph);
/// A letter cut before each character that takes room, for when no one font has them all.
std::vector<std::u32string_view> parts_of_letter(std::u32string_view letter);
/// For each character, whether a line may start with it.
std::vector<bool> line_breaks_in(std::u32string_view paragraph);

Script script_of(char32_t character);
/// False for digits, spaces and punctuation, which take the script around them.
bool is_own_script(Script script);
/// Whether its letters are written joined, so that spacing would tear them.
bool is_joined(Script script);

/// A space, or a character that only directs the layout.
bool is_blank(char32_t character);
/// A space at which a line may end, and which is then dropped.
bool is_breaking_space(char32_t character);
/// A combining mark, or a character that is never seen.
bool takes_no_room(char32_t character);

/// What a letter asks to be drawn as, by its nature or by a variation selector.
enum class Presentation { any, text, emoji };
Presentation presentation_of(std::u32string_view letter);

}  // namespace fxreel
