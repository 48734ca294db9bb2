#pragma once

#include <string_view>
#include <vector>

#include "media/text/typeset.hpp"

// Where the letters of a typeset text lie at one time, in its layer's own space.

namespace fxreel {

enum class TextAlign { center, left, right, justify };
constexpr std::string_view names_of(TextAlign) { return "center left right justify"; }

struct TextMetrics {
  double size = 0;            // points to the em
  double letter_spacing = 0;  // points
  double line_spacing = 0;    // ems
  TextAlign align = TextAlign::center;

  /// As wide as the longest line. The capitals of the first and last lie equally far from its edges.
  Vec2 box_size(const Typeset& typeset) const;
};

/// How letters appear one after another.
struct Reveal {
  double share = 1;
  double fade = 0;  // how many are on their way at once
  Vec2 offset;      // where they come from
  double scale = 1;
};

/// Letters that are equally opaque.
struct LetterBatch {
  /// A colour glyph in its place.
  struct Picture {
    const ColorGlyph* glyph = nullptr;
    Vec2 origin;
    double size = 0;  // points to the em
  };

  std::vector<std::vector<Vec2>> contours;  // closed; those of the pictures' silhouettes come last
  std::size_t plain_contours = 0;           // how many come before those
  std::vector<Picture> pictures;
  double opacity = 1;
};

/// Curves are cut finely enough for `pixels_per_point`.
std::vector<LetterBatch> letter_batches(const Typeset& typeset, const TextMetrics& metrics,
                                        const Reveal& reveal, const Rect& box, double pixels_per_point);

}  // namespace fxreel
