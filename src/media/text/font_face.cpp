#include "media/text/font_face.hpp"

#include <fmt/format.h>
#include <freetype/ftmm.h>
#include <freetype/ftoutln.h>

#include <algorithm>
#include <span>

#include "base/failure.hpp"

namespace fxreel {
namespace {

void require_font(FT_Error error, const std::string& reason) {
  if (error == FT_Err_Out_Of_Memory) throw std::bad_alloc();
  if (error != FT_Err_Ok) throw Failure(Fault::input, reason);
}

/// Gathers what FreeType's callbacks draw, all as cubic curves.
struct GlyphPen {
  GlyphOutline outline;
  double slant = 0;

  static GlyphPen& of(void* pen) { return *static_cast<GlyphPen*>(pen); }
  Vec2 place(const FT_Vector* point) const {
    const Vec2 upright{static_cast<double>(point->x), static_cast<double>(point->y)};
    return Vec2{upright.x + slant * upright.y, upright.y} * FontFace::ems_per_unit;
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

}  // namespace

FontFace::FontFace(std::shared_ptr<const std::string> bytes, int face_index) : bytes_(std::move(bytes)) {
  FT_Library library = nullptr;
  require_font(FT_Init_FreeType(&library), "FreeType does not start");
  library_.reset(library);
  FT_Face face = nullptr;
  require_font(FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes_->data()),
                                  static_cast<FT_Long>(bytes_->size()), face_index, &face),
               "it is not a TrueType, OpenType or WOFF font, or it is damaged");
  face_.reset(face);
}

bool FontFace::set_weight_axis(int weight) {
  constexpr FT_ULong weight_tag = 0x77676874;  // "wght"
  FT_Face face = get();
  FT_MM_Var* variations = nullptr;
  if (!FT_HAS_MULTIPLE_MASTERS(face) || FT_Get_MM_Var(face, &variations) != FT_Err_Ok) return false;
  const std::vector<FT_Var_Axis> axes(variations->axis, variations->axis + variations->num_axis);
  FT_Done_MM_Var(library_.get(), variations);
  const auto axis = std::ranges::find(axes, weight_tag, &FT_Var_Axis::tag);
  std::vector<FT_Fixed> place(axes.size());
  const auto count = static_cast<FT_UInt>(axes.size());
  if (axis == axes.end() || FT_Get_Var_Design_Coordinates(face, count, place.data()) != FT_Err_Ok)
    return false;
  place[static_cast<std::size_t>(axis - axes.begin())] =
      std::max(axis->minimum, std::min(FT_Fixed{weight} * 65536, axis->maximum));
  return FT_Set_Var_Design_Coordinates(face, count, place.data()) == FT_Err_Ok;
}

// NOLINTBEGIN(readability-make-member-function-const): they change the face
void FontFace::set_outline_size() {
  require_font(FT_Set_Char_Size(get(), 0, units_per_em, 0, 0), "its sizes are damaged");
}

void FontFace::set_largest_bitmap_size() {
  const std::span sizes(face_->available_sizes, static_cast<std::size_t>(face_->num_fixed_sizes));
  const auto largest = std::ranges::max_element(sizes, {}, &FT_Bitmap_Size::y_ppem);
  require_font(FT_Select_Size(get(), static_cast<FT_Int>(largest - sizes.begin())), "its sizes are damaged");
}

GlyphOutline FontFace::outline(unsigned glyph, FT_Pos thickening, double slant) {
  if (!FT_IS_SCALABLE(get())) return {};
  const std::string damaged = fmt::format("its glyph {} is damaged", glyph);
  require_font(FT_Load_Glyph(get(), glyph, unhinted), damaged);
  FT_Outline& source = face_->glyph->outline;
  if (thickening > 0) require_font(FT_Outline_EmboldenXY(&source, thickening, 0), damaged);
  GlyphPen pen{.slant = slant};
  const FT_Outline_Funcs strokes{GlyphPen::move, GlyphPen::line, GlyphPen::conic, GlyphPen::cubic, 0, 0};
  require_font(FT_Outline_Decompose(&source, &strokes, &pen), damaged);
  // Glyphs of two formats that overlap must not cancel. FT_Outline_Reverse would spoil cubic curves.
  if (FT_Outline_Get_Orientation(&source) == FT_ORIENTATION_POSTSCRIPT) {
    for (GlyphOutline::Contour& contour : pen.outline.contours) std::ranges::reverse(contour);
  }
  return std::move(pen.outline);
}
// NOLINTEND(readability-make-member-function-const)

}  // namespace fxreel
