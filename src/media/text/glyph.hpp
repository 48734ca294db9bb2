#pragma once

#include <memory>
#include <vector>

#include "base/color.hpp"
#include "base/geometry.hpp"
#include "base/image.hpp"

// Lengths are in ems, y up from a glyph's origin on the baseline.

namespace fxreel {

/// A glyph's shape, filled by the non-zero rule. Outer contours run clockwise.
struct GlyphOutline {
  /// A closed chain of cubic Bézier curves: the start, and then three points for each.
  using Contour = std::vector<Vec2>;

  std::vector<Contour> contours;
};

struct GlyphImage {
  std::shared_ptr<const Texture> texture;  // with a clear border
  Rect box;
};

/// A glyph that has colours of its own, such as an emoji. Any thread may use it.
class ColorGlyph {
 public:
  virtual ~ColorGlyph() = default;

  /// At least this fine, as far as the font allows. A font may leave some parts to the text's colour.
  virtual GlyphImage image(double pixels_per_em, Color text_color) const = 0;
};

struct GlyphArt {
  GlyphOutline outline;  // of a colour glyph, its silhouette
  std::unique_ptr<const ColorGlyph> color;

  bool is_blank() const { return outline.contours.empty() && !color; }
};

/// A line under or through the letters.
struct TextBar {
  double middle = 0;
  double thickness = 0;
};

}  // namespace fxreel
