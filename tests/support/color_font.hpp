#pragma once

#include <initializer_list>
#include <string>

namespace fxreel::test {

/// Big-endian numbers of 16 bits, as a font's tables hold them.
std::string font_words(std::initializer_list<int> numbers);

/// Glyphs of DejaVu Sans, whose em has 2048 units.
constexpr int glyph_h = 43;
constexpr int glyph_i = 44;
constexpr int glyph_o = 50;

/// DejaVu Sans with a COLR table, and a palette of red and blue.
std::string color_font(const std::string& colr);
/// A table of version 1 that gives the letter I one paint.
std::string colr_with_paint(const std::string& paint);

}  // namespace fxreel::test
