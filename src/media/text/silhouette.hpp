#pragma once

#include "media/text/glyph.hpp"

namespace fxreel {

/// The outline of what is at least half opaque, so that a picture takes an outline and a shadow as a letter
/// does.
GlyphOutline silhouette_of(const GlyphImage& picture);

}  // namespace fxreel
