#include "media/text/color_glyph.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "media/text/colr_painter.hpp"

namespace fxreel {
namespace {

/// Clear pixels around a glyph, so that its edge is smooth when it is turned or made smaller.
constexpr int clear_border = 4;

/// `corner` is the place of its top left corner, in pixels.
GlyphImage placed_image(Image image, Vec2 corner, double pixels_per_em) {
  const Vec2 size = image.size().as_vector();
  const Hash key = Hasher().add(size).add_memory(std::as_const(image).pixels()).finish();
  const Rect pixels{corner - Vec2{0, size.y}, corner + Vec2{size.x, 0}};
  return {std::make_shared<const Texture>(Texture{std::move(image), key}),
          {pixels.min * (1 / pixels_per_em), pixels.max * (1 / pixels_per_em)}};
}

class BitmapGlyph final : public ColorGlyph {
 public:
  /// From premultiplied BGRA.
  BitmapGlyph(const FT_GlyphSlotRec& slot, double pixels_per_em) {
    const FT_Bitmap& bitmap = slot.bitmap;
    const PixelSize size{static_cast<int>(bitmap.width), static_cast<int>(bitmap.rows)};
    Image image({size.width + 2 * clear_border, size.height + 2 * clear_border});
    for (int y = 0; y < size.height; ++y) {
      const unsigned char* bytes = bitmap.buffer + std::ptrdiff_t{y} * bitmap.pitch;
      for (int x = 0; x < size.width; ++x, bytes += 4)
        image.at(x + clear_border, y + clear_border) = {bytes[2], bytes[1], bytes[0], bytes[3]};
    }
    const Vec2 corner{1.0 * slot.bitmap_left - clear_border, 1.0 * slot.bitmap_top + clear_border};
    image_ = placed_image(std::move(image), corner, pixels_per_em);
  }

  GlyphImage image(double /*pixels_per_em*/, Color /*text_color*/) const override { return image_; }

 private:
  GlyphImage image_;
};

/// It is painted at powers of two, so that a title that grows needs few pictures.
class PaintedGlyph final : public ColorGlyph {
 public:
  PaintedGlyph(std::shared_ptr<FontFace> face, unsigned glyph, const ColrSurvey& survey)
      : face_(std::move(face)), glyph_(glyph), survey_(survey) {}

  GlyphImage image(double pixels_per_em, Color text_color) const override {
    constexpr double coarsest = 32;        // pixels to the em
    constexpr double longest_side = 3000;  // pixels
    const double side = std::max(survey_.bounds.size().x, survey_.bounds.size().y);
    double scale = coarsest;
    while (scale < pixels_per_em && 2 * scale * std::max(side, 0.1) <= longest_side) scale *= 2;
    if (!survey_.takes_text_color) text_color = {};

    const std::scoped_lock lock(face_->mutex);
    auto& [color, known] = by_scale_[scale];
    if (!known.texture || color != text_color) known = painted(scale, text_color);
    color = text_color;
    return known;
  }

 private:
  GlyphImage painted(double pixels_per_em, Color text_color) const {
    const Rect area{survey_.bounds.min * pixels_per_em, survey_.bounds.max * pixels_per_em};
    const Vec2 corner{std::floor(area.min.x) - clear_border, std::ceil(area.max.y) + clear_border};
    const PixelSize size{static_cast<int>(std::ceil(area.max.x) - corner.x) + clear_border,
                         static_cast<int>(corner.y - std::floor(area.min.y)) + clear_border};
    return placed_image(paint_colr_glyph(*face_, glyph_, text_color, {size, corner, pixels_per_em}), corner,
                        pixels_per_em);
  }

  std::shared_ptr<FontFace> face_;
  unsigned glyph_;
  ColrSurvey survey_;
  mutable std::map<double, std::pair<Color, GlyphImage>> by_scale_;  // under the face's mutex
};

}  // namespace

std::unique_ptr<const ColorGlyph> bitmap_glyph(FontFace& face, unsigned glyph) {
  if (FT_Load_Glyph(face.get(), glyph, FT_LOAD_COLOR) != FT_Err_Ok) return nullptr;
  const FT_GlyphSlotRec& slot = *face.get()->glyph;
  const double pixels_per_em = face.get()->size->metrics.y_ppem;
  const bool has_pixels = slot.format == FT_GLYPH_FORMAT_BITMAP &&
                          slot.bitmap.pixel_mode == FT_PIXEL_MODE_BGRA && slot.bitmap.width > 0 &&
                          slot.bitmap.rows > 0 && pixels_per_em > 0;
  return has_pixels ? std::make_unique<BitmapGlyph>(slot, pixels_per_em) : nullptr;
}

std::unique_ptr<const ColorGlyph> painted_glyph(const std::shared_ptr<FontFace>& face, unsigned glyph) {
  const ColrSurvey survey = survey_colr_glyph(*face, glyph);
  return survey.bounds.empty() ? nullptr : std::make_unique<PaintedGlyph>(face, glyph, survey);
}

}  // namespace fxreel
