#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "media/text/glyph.hpp"

namespace fxreel {

/// Shaped text in lines. Lengths are in ems and spacing is only counted, so it serves any size and spacing.
struct Typeset {
  struct Glyph {
    std::shared_ptr<const GlyphArt> art;
    Vec2 offset;  // from its letter's origin
  };

  /// A grapheme cluster, or a ligature.
  struct Letter {
    std::vector<Glyph> glyphs;
    double left = 0;  // from the line's left end
    double width = 0;
    int gaps = 0;           // how many letter spacings lie to its left
    int spaces = 0;         // and how many spaces
    std::size_t order = 0;  // how many are read before it
  };

  struct Line {
    std::vector<Letter> letters;  // from left to right, without the spaces
    double width = 0;
    int gaps = 0;
    int spaces = 0;
    bool ends_paragraph = true;
    bool ends_within_word = false;  // which is too long for any line
    bool right_to_left = false;     // as its paragraph runs
  };

  std::vector<Line> lines;
  std::size_t letter_count = 0;
  double cap_height = 0;
  std::vector<TextBar> bars;  // that run along every line
};

}  // namespace fxreel
