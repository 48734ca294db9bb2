#pragma once

#include <memory>

#include "media/text/font_face.hpp"

// Each gives null for a glyph that the face does not have in that form.

namespace fxreel {

/// From a CBDT or sbix table, at the face's bitmap size.
std::unique_ptr<const ColorGlyph> bitmap_glyph(FontFace& face, unsigned glyph);
/// From a COLR table of either version. It is painted anew for each size, so it keeps the face.
std::unique_ptr<const ColorGlyph> painted_glyph(const std::shared_ptr<FontFace>& face, unsigned glyph);

}  // namespace fxreel
