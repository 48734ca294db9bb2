#pragma once

#include "media/text/font_face.hpp"

// Glyphs of OpenType's COLR table: coloured layers in version 0, and a graph of paints in version 1. They
// take the font's first palette. These throw an input `Failure` if a glyph is damaged.

namespace fxreel {

struct ColrSurvey {
  Rect bounds = Rect::nothing();  // ems; empty if the table paints nothing for the glyph
  bool takes_text_color = false;
};

ColrSurvey survey_colr_glyph(FontFace& face, unsigned glyph);

/// The pixels that a glyph is painted on.
struct GlyphCanvas {
  PixelSize size;
  Vec2 corner;  // the top left one, in pixels from the glyph's origin, y up
  double pixels_per_em = 0;
};

/// Premultiplied.
Image paint_colr_glyph(FontFace& face, unsigned glyph, Color text_color, const GlyphCanvas& canvas);

}  // namespace fxreel
