#include "media/font.hpp"

#include <fmt/core.h>
#include <freetype/freetype.h>
#include <freetype/ftmm.h>
#include <freetype/ftoutln.h>
#include <freetype/tttables.h>
#include <hb-ft.h>

#include <algorithm>
#include <map>

#include "base/failure.hpp"
#include "base/handle.hpp"

namespace fxreel {
namespace {

constexpr FT_F26Dot6 units_per_em = 65536;  // both libraries count in whole numbers, so the size is large
constexpr double ems_per_unit = 1.0 / units_per_em;
constexpr FT_Int32 unhinted = FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP;
constexpr double made_slant = 0.2;  // across for each step up, which is 11 degrees

void require_font(FT_Error error, const std::string& reason) {
  if (error == FT_Err_Out_Of_Memory) throw std::bad_alloc();
  if (error != FT_Err_Ok) throw Failure(Fault::input, reason);
}

/// Tells whether the face has a weight axis.
bool set_weight_axis(FT_Library library, FT_Face face, int weight) {
  FT_MM_Var* variations = nullptr;
  if (!FT_HAS_MULTIPLE_MASTERS(face) || FT_Get_MM_Var(face, &variations) != FT_Err_Ok) return false;
  const std::vector<FT_Var_Axis> axes(variations->axis, variations->axis + variations->num_axis);
  FT_Done_MM_Var(library, variations);
  const auto axis = std::ranges::find(axes, HB_TAG('w', 'g', 'h', 't'), &FT_Var_Axis::tag);
  std::vector<FT_Fixed> place(axes.size());
  const auto count = static_cast<FT_UInt>(axes.size());
  if (axis == axes.end() || FT_Get_Var_Design_Coordinates(face, count, place.data()) != FT_Err_Ok)
    return false;
  place[static_cast<std::size_t>(axis - axes.begin())] =
      std::max(axis->minimum, std::min(FT_Fixed{weight} * 65536, axis->maximum));
  return FT_Set_Var_Design_Coordinates(face, count, place.data()) == FT_Err_Ok;
}

int own_weight(FT_Face face) {
  const auto* table = static_cast<const TT_OS2*>(FT_Get_Sfnt_Table(face, FT_SFNT_OS2));
  if (table != nullptr && table->usWeightClass >= 100) return table->usWeightClass;
  return (face->style_flags & FT_STYLE_FLAG_BOLD) != 0 ? 700 : 400;
}

/// Gathers what FreeType's callbacks draw, all as cubic curves.
struct GlyphPen {
  GlyphOutline outline;
  double slant = 0;

  static GlyphPen& of(void* pen) { return *static_cast<GlyphPen*>(pen); }
  Vec2 place(const FT_Vector* point) const {
    const Vec2 upright{static_cast<double>(point->x), static_cast<double>(point->y)};
    return Vec2{upright.x + slant * upright.y, upright.y} * ems_per_unit;
  }
  Vec2 last() const { return outline.contours.back().back(); }
  int curve(Vec2 first, Vec2 second, Vec2 end) {
    outline.contours.back().insert(outline.contours.back().end(), {first, second, end});
    return 0;
  }

  static int move(const FT_Vector* to, void* data) {
    of(data).outline.contours.push_back({of(data).place(to)});
    return 0;
  }
  static int line(const FT_Vector* to, void* data) {
    GlyphPen& pen = of(data);
    const Vec2 end = pen.place(to);
    return pen.curve(mix(pen.last(), end, 1.0 / 3), mix(pen.last(), end, 2.0 / 3), end);
  }
  static int conic(const FT_Vector* control, const FT_Vector* to, void* data) {
    GlyphPen& pen = of(data);
    const Vec2 end = pen.place(to);
    return pen.curve(mix(pen.last(), pen.place(control), 2.0 / 3), mix(end, pen.place(control), 2.0 / 3),
                     end);
  }
  static int cubic(const FT_Vector* first, const FT_Vector* second, const FT_Vector* to, void* data) {
    GlyphPen& pen = of(data);
    return pen.curve(pen.place(first), pen.place(second), pen.place(to));
  }
};

std::optional<hb_feature_t> parsed_feature(std::string_view text) {
  hb_feature_t feature{};
  if (hb_feature_from_string(text.data(), static_cast<int>(text.size()), &feature) == 0) return std::nullopt;
  const bool has_four_letters = (feature.tag & 0xffU) != ' ';
  return has_four_letters ? std::optional(feature) : std::nullopt;
}

}  // namespace

bool is_font_feature(std::string_view text) { return parsed_feature(text).has_value(); }

struct Font::Face {
  std::shared_ptr<const std::string> bytes;
  Handle<FT_LibraryRec_, FT_Done_FreeType> library;
  Handle<FT_FaceRec_, FT_Done_Face> outlines;
  Handle<hb_font_t, hb_font_destroy> shaper;
  FT_Pos thickening = 0;
  double slant = 0;
  std::map<unsigned, std::shared_ptr<const GlyphOutline>> known;
};

Font::Font(std::shared_ptr<const std::string> bytes, int face_index, const FontStyle& style)
    : face_(std::make_unique<Face>()) {
  face_->bytes = std::move(bytes);
  FT_Library library = nullptr;
  require_font(FT_Init_FreeType(&library), "FreeType does not start");
  face_->library.reset(library);
  FT_Face face = nullptr;
  require_font(FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(face_->bytes->data()),
                                  static_cast<FT_Long>(face_->bytes->size()), face_index, &face),
               "it is not a TrueType, OpenType or WOFF font, or it is damaged");
  face_->outlines.reset(face);
  if (!FT_IS_SCALABLE(face)) throw Failure(Fault::input, "it has only bitmaps, and text needs outlines");

  if (style.weight && !set_weight_axis(library, face, *style.weight)) {
    constexpr int least_lack = 200;
    constexpr int lack_per_em = 9000;  // regular to bold adds a thirtieth of an em to each stem
    const int lack = *style.weight - own_weight(face);
    if (lack >= least_lack) face_->thickening = units_per_em * lack / lack_per_em;
  }
  if (style.italic && (face->style_flags & FT_STYLE_FLAG_ITALIC) == 0) face_->slant = made_slant;
  require_font(FT_Set_Char_Size(face, 0, units_per_em, 0, 0), "its sizes are damaged");
  face_->shaper.reset(hb_ft_font_create_referenced(face));
  hb_ft_font_set_load_flags(face_->shaper.get(), unhinted);
}

Font::~Font() = default;

bool Font::has(std::u32string_view letter) {
  const std::vector<ShapedGlyph> glyphs = shape({letter, 0, letter.size(), script_of(letter.front())}, {});
  if (std::ranges::count(glyphs, 0U, &ShapedGlyph::id) > 0) return false;
  // A font may list a character and leave it blank, as colour fonts do with their pictures.
  return is_blank(letter.front()) || std::ranges::any_of(glyphs, [this](const ShapedGlyph& glyph) {
           return !outline(glyph.id)->contours.empty();
         });
}

std::vector<ShapedGlyph> Font::shape(const TextRun& run, std::span<const std::string> features) const {
  const Handle<hb_buffer_t, hb_buffer_destroy> buffer(hb_buffer_create());
  const std::vector<std::uint32_t> context(run.context.begin(), run.context.end());
  hb_buffer_add_utf32(buffer.get(), context.data(), static_cast<int>(context.size()),
                      static_cast<unsigned>(run.first), static_cast<int>(run.count));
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
    const FT_Pos advance = places[i].x_advance == 0 ? 0 : places[i].x_advance + face_->thickening;
    const Vec2 offset{places[i].x_offset + face_->slant * places[i].y_offset, 1.0 * places[i].y_offset};
    glyphs.push_back({infos[i].codepoint, infos[i].cluster, offset * ems_per_unit,
                      static_cast<double>(advance) * ems_per_unit});
  }
  return glyphs;
}

std::shared_ptr<const GlyphOutline> Font::outline(unsigned glyph) {
  std::shared_ptr<const GlyphOutline>& known = face_->known[glyph];
  if (known) return known;
  const std::string damaged = fmt::format("its glyph {} is damaged", glyph);
  require_font(FT_Load_Glyph(face_->outlines.get(), glyph, unhinted), damaged);
  FT_Outline& source = face_->outlines->glyph->outline;
  if (face_->thickening > 0) require_font(FT_Outline_EmboldenXY(&source, face_->thickening, 0), damaged);
  GlyphPen pen{.slant = face_->slant};
  const FT_Outline_Funcs strokes{GlyphPen::move, GlyphPen::line, GlyphPen::conic, GlyphPen::cubic, 0, 0};
  require_font(FT_Outline_Decompose(&source, &strokes, &pen), damaged);
  // Glyphs of two formats that overlap must not cancel. FT_Outline_Reverse would spoil cubic curves.
  if (FT_Outline_Get_Orientation(&source) == FT_ORIENTATION_POSTSCRIPT) {
    for (GlyphOutline::Contour& contour : pen.outline.contours) std::ranges::reverse(contour);
  }
  return known = std::make_shared<const GlyphOutline>(std::move(pen.outline));
}

double Font::cap_height() {
  constexpr double usual = 0.7;
  const FT_UInt glyph = FT_Get_Char_Index(face_->outlines.get(), 'H');
  if (glyph == 0) return usual;
  double top = 0;
  for (const GlyphOutline::Contour& contour : outline(glyph)->contours) {
    for (const Vec2 point : contour) top = std::max(top, point.y);
  }
  return top > 0 ? top : usual;
}

}  // namespace fxreel
