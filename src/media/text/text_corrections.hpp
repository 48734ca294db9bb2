#pragma once

#include <string_view>

#include "base/correction.hpp"

// Where text may come out otherwise than in release 0.1. The tests err on the side of a correction.

namespace fxreel {

constexpr Correction color_glyphs{"color-glyphs"};
constexpr Correction composed_text{"composed-text"};
constexpr Correction grapheme_clusters{"grapheme-clusters"};
constexpr Correction unicode_line_breaks{"unicode-line-breaks"};
constexpr Correction piled_marks{"piled-marks"};

/// Whether a letter is just one character with its marks.
bool is_plain_letter(std::u32string_view letter);
/// Whether a text has no space, dash or ideograph at which a line might have ended.
bool is_one_word(std::u32string_view text);
/// Whether a line plainly ends between two words. `overflow` runs from there to the letter that did not fit.
bool is_plain_break(std::u32string_view line, std::u32string_view overflow);

}  // namespace fxreel
