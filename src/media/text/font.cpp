#include "media/text/font.hpp"

#include <freetype/tttables.h>
#include <hb-ft.h>

#include <algorithm>
#include <map>

#include "base/failure.hpp"
#include "base/handle.hpp"
#include "media/text/color_glyph.hpp"
#include "media/text/silhouette.hpp"

namespace fxreel {
namespace {

constexpr double made_slant = 0.2;  // across for each step up, which is 11 degrees

int own_weight(FT_Face face) {
  const auto* table = static_cast<const TT_OS2*>(FT_Get_Sfnt_Table(face, FT_SFNT_OS2));
  if (table != nullptr && table->usWeightClass >= 100) return table->usWeightClass;
  return (face->style_flags & FT_STYLE_FLAG_BOLD) != 0 ? 700 : 400;
}

/// In the font's own units, or as a usual one if it gives none.
TextBar bar_of(FT_Face face, double middle, double thickness, double usual_middle) {
  constexpr double usual_thickness = 0.05;
  if (face->units_per_EM == 0 || thickness <= 0) return {usual_middle, usual_thickness};
  return {middle / face->units_per_EM, thickness / face->units_per_EM};
}

std::optional<hb_feature_t> parsed_feature(std::string_view text) {
  hb_feature_t feature{};
  if (hb_feature_from_string(text.data(), static_cast<int>(text.size()), &feature) == 0) return std::nullopt;
  const bool has_four_letters = (feature.tag & 0xffU) != ' ';
  return has_four_letters ? std::optional(feature) : std::nullopt;
}

}  // namespace

bool is_font_feature(std::string_view text) { return parsed_feature(text).has_value(); }

struct Font::Face {
  std::shared_ptr<FontFace> outlines;
  std::optional<FontFace> bitmaps;  // in colour; a face has one size at a time
  Handle<hb_font_t, hb_font_destroy> shaper;
  FT_Pos thickening = 0;
  double slant = 0;
  std::map<unsigned, std::shared_ptr<const GlyphArt>> known;
};

Font::Font(const std::shared_ptr<const std::string>& bytes, int face_index, const FontStyle& style)
    : face_(std::make_unique<Face>()) {
  face_->outlines = std::make_shared<FontFace>(bytes, face_index);
  FT_Face face = face_->outlines->get();
  if (FT_HAS_COLOR(face) && FT_HAS_FIXED_SIZES(face))
    face_->bitmaps.emplace(bytes, face_index).set_largest_bitmap_size();
  if (!FT_IS_SCALABLE(face)) {
    if (!face_->bitmaps) throw Failure(Fault::input, "it has neither outlines nor bitmaps in colour");
    const Handle<hb_face_t, hb_face_destroy> tables(hb_ft_face_create_referenced(face));
    face_->shaper.reset(hb_font_create(tables.get()));
    hb_font_set_scale(face_->shaper.get(), FontFace::units_per_em, FontFace::units_per_em);
    return;
  }

  if (style.weight && !face_->outlines->set_weight_axis(*style.weight)) {
    constexpr int least_lack = 200;
    constexpr int lack_per_em = 9000;  // regular to bold adds a thirtieth of an em to each stem
    const int lack = *style.weight - own_weight(face);
    if (lack >= least_lack) face_->thickening = FontFace::units_per_em * lack / lack_per_em;
  }
  if (style.italic && (face->style_flags & FT_STYLE_FLAG_ITALIC) == 0) face_->slant = made_slant;
  face_->outlines->set_outline_size();
  face_->shaper.reset(hb_ft_font_create_referenced(face));
  hb_ft_font_set_load_flags(face_->shaper.get(), FontFace::unhinted);
}

Font::~Font() = default;

Coverage Font::coverage_of(std::u32string_view letter) {
  // A font may list a character and leave it blank, as one does whose pictures we cannot read.
  Coverage coverage = is_blank(letter.front()) ? Coverage::plain : Coverage::none;
  for (std::size_t first = 0; first < letter.size(); first += most_marks_shaped) {
    const std::size_t count = std::min(most_marks_shaped, letter.size() - first);
    const std::vector<ShapedGlyph> glyphs = shape({letter, first, count, script_of(letter.front())}, {});
    if (std::ranges::count(glyphs, 0U, &ShapedGlyph::id) > 0) return Coverage::none;
    for (const ShapedGlyph& glyph : glyphs) {
      const GlyphArt& drawn = *art(glyph.id);
      if (!drawn.is_blank()) coverage = std::max(coverage, drawn.color ? Coverage::color : Coverage::plain);
    }
  }
  return coverage;
}

std::vector<ShapedGlyph> Font::shape(const TextRun& run, std::span<const std::string> features) {
  const Handle<hb_buffer_t, hb_buffer_destroy> buffer(hb_buffer_create());
  hb_buffer_add_utf32(buffer.get(), reinterpret_cast<const std::uint32_t*>(run.context.data()),
                      static_cast<int>(run.context.size()), static_cast<unsigned>(run.first),
                      static_cast<int>(run.count));
  // No language is set, since HarfBuzz would guess it from the locale.
  hb_buffer_set_direction(buffer.get(), run.right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_buffer_set_script(buffer.get(), static_cast<hb_script_t>(run.script));
  hb_buffer_set_flags(buffer.get(), HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
  std::vector<hb_feature_t> parsed;
  for (const std::string& feature : features) parsed.push_back(parsed_feature(feature).value());
  hb_shape(face_->shaper.get(), buffer.get(), parsed.data(), static_cast<unsigned>(parsed.size()));
  if (hb_buffer_allocation_successful(buffer.get()) == 0)
    throw Failure(Fault::input, "its tables are damaged");

  unsigned count = 0;
  const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer.get(), &count);
  const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
  std::vector<ShapedGlyph> glyphs;
  for (unsigned i = 0; i < count; ++i) {
    const bool is_thickened =
        face_->thickening > 0 && places[i].x_advance != 0 && !art(infos[i].codepoint)->color;
    const FT_Pos advance = places[i].x_advance + (is_thickened ? face_->thickening : 0);
    const Vec2 offset{places[i].x_offset + face_->slant * places[i].y_offset, 1.0 * places[i].y_offset};
    glyphs.push_back({infos[i].codepoint, infos[i].cluster, offset * FontFace::ems_per_unit,
                      static_cast<double>(advance) * FontFace::ems_per_unit});
  }
  return glyphs;
}

std::shared_ptr<const GlyphArt> Font::art(unsigned glyph) {
  constexpr double silhouette_pixels_per_em = 256;
  std::shared_ptr<const GlyphArt>& known = face_->known[glyph];
  if (known) return known;
  GlyphArt made;
  if (FT_HAS_COLOR(face_->outlines->get())) made.color = painted_glyph(face_->outlines, glyph);
  if (!made.color && face_->bitmaps) made.color = bitmap_glyph(*face_->bitmaps, glyph);
  made.outline = made.color ? silhouette_of(made.color->image(silhouette_pixels_per_em, {}))
                            : face_->outlines->outline(glyph, face_->thickening, face_->slant);
  return known = std::make_shared<const GlyphArt>(std::move(made));
}

double Font::cap_height() {
  constexpr double usual = 0.7;
  const FT_UInt glyph = FT_Get_Char_Index(face_->outlines->get(), 'H');
  if (glyph == 0) return usual;
  double top = 0;
  for (const GlyphOutline::Contour& contour : art(glyph)->outline.contours) {
    for (const Vec2 point : contour) top = std::max(top, point.y);
  }
  return top > 0 ? top : usual;
}

TextBar Font::underline() const {
  FT_Face face = face_->outlines->get();
  return bar_of(face, face->underline_position, face->underline_thickness, -0.1);
}

TextBar Font::strikeout() const {
  FT_Face face = face_->outlines->get();
  const auto* table = static_cast<const TT_OS2*>(FT_Get_Sfnt_Table(face, FT_SFNT_OS2));
  const double thickness = table != nullptr ? table->yStrikeoutSize : 0;
  return bar_of(face, table != nullptr ? table->yStrikeoutPosition - thickness / 2 : 0, thickness, 0.27);
}

}  // namespace fxreel
