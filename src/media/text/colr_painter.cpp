#include "media/text/colr_painter.hpp"

#include <fmt/format.h>
#include <freetype/ftcolor.h>

#include <algorithm>
#include <array>
#include <span>

#include "base/failure.hpp"
#include "base/maths.hpp"
#include "media/text/colr_gradients.hpp"
#include "media/text/colr_table.hpp"

namespace fxreel {
namespace {

// A damaged table may lead in a circle, or branch without end.
constexpr int deepest_paint = 64;
constexpr int most_paints = 20'000;
constexpr double farthest_paint = 8;  // ems from the origin

/// Most have a variable form, numbered one higher, of which we take the default values.
enum class PaintFormat {
  layers = 1,
  solid = 2,
  linear = 4,
  radial = 6,
  sweep = 8,
  glyph = 10,
  colr_glyph = 11,
  affine = 12,
  translate = 14,
  scale = 16,
  uniform_scale = 20,
  rotate = 24,
  skew = 28,
  composite = 32
};

/// By the table's composite mode.
constexpr std::array composite_operators{CAIRO_OPERATOR_CLEAR,      CAIRO_OPERATOR_SOURCE,
                                         CAIRO_OPERATOR_DEST,       CAIRO_OPERATOR_OVER,
                                         CAIRO_OPERATOR_DEST_OVER,  CAIRO_OPERATOR_IN,
                                         CAIRO_OPERATOR_DEST_IN,    CAIRO_OPERATOR_OUT,
                                         CAIRO_OPERATOR_DEST_OUT,   CAIRO_OPERATOR_ATOP,
                                         CAIRO_OPERATOR_DEST_ATOP,  CAIRO_OPERATOR_XOR,
                                         CAIRO_OPERATOR_ADD,        CAIRO_OPERATOR_SCREEN,
                                         CAIRO_OPERATOR_OVERLAY,    CAIRO_OPERATOR_DARKEN,
                                         CAIRO_OPERATOR_LIGHTEN,    CAIRO_OPERATOR_COLOR_DODGE,
                                         CAIRO_OPERATOR_COLOR_BURN, CAIRO_OPERATOR_HARD_LIGHT,
                                         CAIRO_OPERATOR_SOFT_LIGHT, CAIRO_OPERATOR_DIFFERENCE,
                                         CAIRO_OPERATOR_EXCLUSION,  CAIRO_OPERATOR_MULTIPLY,
                                         CAIRO_OPERATOR_HSL_HUE,    CAIRO_OPERATOR_HSL_SATURATION,
                                         CAIRO_OPERATOR_HSL_COLOR,  CAIRO_OPERATOR_HSL_LUMINOSITY};

/// For a scale, a rotation or a skew. Each has four formats, the last two of which name a centre.
cairo_matrix_t linear_transform(unsigned format, ColrCursor fields) {
  const auto heading = [&fields] { return maths::heading(180 * fields.fraction()); };
  Vec2 x;  // where the unit vectors go
  Vec2 y;
  const auto kind = static_cast<PaintFormat>(format & ~3U);
  if (kind == PaintFormat::rotate) {
    x = heading();
    y = left_of(x);
  } else if (kind == PaintFormat::skew) {
    const Vec2 along_x = heading();
    const Vec2 along_y = heading();
    x = {1, along_y.y / along_y.x};
    y = {-along_x.y / along_x.x, 1};
  } else {
    x.x = fields.fraction();
    y.y = kind == PaintFormat::uniform_scale ? x.x : fields.fraction();
  }
  const Vec2 center = (format & 2U) != 0 ? fields.point() : Vec2{};
  const Vec2 shift = center - x * center.x - y * center.y;
  return {x.x, x.y, y.x, y.y, shift.x, shift.y};
}

/// Walks a glyph's paints. Cairo's user space is in the font's own units, as the table is.
class ColrPainter {
 public:
  ColrPainter(FontFace& face, Color text_color, cairo_surface_t* surface, const GlyphCanvas& canvas)
      : face_(face), text_color_(text_color), owned_pen_(cairo_create(surface)), pen_(owned_pen_.get()) {
    FT_Palette_Data palettes{};
    FT_Color* colors = nullptr;
    if (FT_Palette_Data_Get(face.get(), &palettes) == FT_Err_Ok &&
        FT_Palette_Select(face.get(), 0, &colors) == FT_Err_Ok)
      palette_ = {colors, palettes.num_palette_entries};
    const double reach = farthest_paint * units_per_em();
    cairo_translate(pen_, -canvas.corner.x, canvas.corner.y);
    cairo_scale(pen_, canvas.pixels_per_em / units_per_em(), -canvas.pixels_per_em / units_per_em());
    cairo_get_matrix(pen_, &at_root_);
    cairo_rectangle(pen_, -reach, -reach, 2 * reach, 2 * reach);
    cairo_clip(pen_);
  }

  ColrSurvey run(unsigned glyph) && {
    glyph_ = glyph;
    if (!paint_graph(glyph, 0)) paint_layers(glyph);
    if (cairo_status(pen_) == CAIRO_STATUS_NO_MEMORY) throw std::bad_alloc();
    require(cairo_status(pen_) == CAIRO_STATUS_SUCCESS);
    return survey_;
  }

 private:
  double units_per_em() const { return face_.get()->units_per_EM; }

  void require(bool sound) const {
    if (!sound) throw Failure(Fault::input, fmt::format("the colours of its glyph {} are damaged", glyph_));
  }

  Color color_at(FT_UInt index) {
    constexpr FT_UInt of_the_text = 0xffff;
    if (index == of_the_text) {
      survey_.takes_text_color = true;
      return text_color_;
    }
    require(index < palette_.size());
    const FT_Color& color = palette_[index];
    return {color.red / 255.0, color.green / 255.0, color.blue / 255.0, color.alpha / 255.0};
  }

  Color color_in(ColrCursor fields) {
    const Color color = color_at(fields.number(2));
    return color.faded(std::clamp(fields.fraction(), 0.0, 1.0));
  }

  ColorLine color_line(ColrCursor fields, bool variable) {
    ColorLine line;
    const std::uint32_t extend = fields.number(1);
    if (extend == 1) line.extend = CAIRO_EXTEND_REPEAT;
    if (extend == 2) line.extend = CAIRO_EXTEND_REFLECT;
    for (std::uint32_t left = fields.number(2); left > 0; --left) {
      require(++paints_ <= most_paints);
      line.stops.push_back({fields.fraction(), color_in(fields)});
      fields = fields.after(variable ? 8 : 4);
    }
    if (line.stops.empty()) line.stops.push_back({0, {0, 0, 0, 0}});
    std::ranges::stable_sort(line.stops, {}, &ColorLine::Stop::offset);
    return line;
  }

  void clip_to_glyph(unsigned glyph) {
    for (GlyphOutline::Contour& points : face_.outline(glyph).contours) {
      for (Vec2& point : points) point = point * units_per_em();
      cairo_move_to(pen_, points[0].x, points[0].y);
      for (std::size_t i = 1; i + 2 < points.size(); i += 3) {
        cairo_curve_to(pen_, points[i].x, points[i].y, points[i + 1].x, points[i + 1].y, points[i + 2].x,
                       points[i + 2].y);
      }
      cairo_close_path(pen_);
    }
    cairo_clip(pen_);
  }

  /// All that is not clipped away.
  void fill(const CairoPattern& pattern) {
    cairo_set_source(pen_, pattern.get());
    cairo_paint(pen_);
    cairo_set_matrix(pen_, &at_root_);  // the caller restores it
    Rect area;
    cairo_clip_extents(pen_, &area.min.x, &area.min.y, &area.max.x, &area.max.y);
    if (!area.empty())
      survey_.bounds.include(Rect{area.min * (1 / units_per_em()), area.max * (1 / units_per_em())});
  }

  void fill(Color color) {
    fill(CairoPattern(cairo_pattern_create_rgba(color.r, color.g, color.b, color.a)));
  }

  /// Version 0.
  void paint_layers(unsigned glyph) {
    FT_LayerIterator layers{};
    FT_UInt shape = 0;
    FT_UInt color = 0;
    while (FT_Get_Color_Glyph_Layer(face_.get(), glyph, &shape, &color, &layers) != 0) {
      require(++paints_ <= most_paints);
      cairo_save(pen_);
      clip_to_glyph(shape);
      fill(color_at(color));
      cairo_restore(pen_);
    }
  }

  /// Version 1. Tells whether the glyph has one.
  bool paint_graph(unsigned glyph, int depth) {
    const std::optional<ColrCursor> root = root_paint_of(face_.get(), glyph);
    if (!root) return false;
    if (const std::optional<Rect> box = clip_box_of(face_.get(), glyph)) {
      cairo_rectangle(pen_, box->min.x, box->min.y, box->size().x, box->size().y);
      cairo_clip(pen_);
    }
    paint(*root, depth);
    return true;
  }

  void paint(const ColrCursor& node, int depth) {
    require(depth < deepest_paint && ++paints_ <= most_paints);
    cairo_save(pen_);
    paint_node(node, depth + 1);
    cairo_restore(pen_);
  }

  void paint_node(const ColrCursor& node, int depth) {
    ColrCursor fields = node;
    const std::uint32_t format = fields.number(1);
    const auto next_part = [&] { return node.after(fields.number(3)); };
    const bool variable = format % 2 == 1 && format != static_cast<unsigned>(PaintFormat::layers) &&
                          format != static_cast<unsigned>(PaintFormat::colr_glyph);
    switch (const auto kind = static_cast<PaintFormat>(variable ? format - 1 : format)) {
      case PaintFormat::layers: {
        const std::size_t count = fields.number(1);
        const std::size_t first = fields.number(4);
        for (std::size_t i = 0; i < count; ++i) paint(layer_paint(face_.get(), first + i), depth);
        return;
      }
      case PaintFormat::solid: return fill(color_in(fields));
      case PaintFormat::linear:
      case PaintFormat::radial:
      case PaintFormat::sweep: {
        const ColorLine line = color_line(next_part(), variable);
        return fill(gradient(kind, line, fields));
      }
      case PaintFormat::glyph: {
        const ColrCursor inner = next_part();
        clip_to_glyph(fields.number(2));
        return paint(inner, depth);
      }
      case PaintFormat::colr_glyph: return require(paint_graph(fields.number(2), depth));
      case PaintFormat::affine: {
        const ColrCursor inner = next_part();
        ColrCursor it = next_part();
        return paint_through({it.fixed(), it.fixed(), it.fixed(), it.fixed(), it.fixed(), it.fixed()}, inner,
                             depth);
      }
      case PaintFormat::translate: {
        const ColrCursor inner = next_part();
        return paint_through({1, 0, 0, 1, fields.length(), fields.length()}, inner, depth);
      }
      case PaintFormat::composite: {
        const ColrCursor source = next_part();
        const std::uint32_t mode = fields.number(1);
        return paint_composite(source, mode, next_part(), depth);
      }
      default: {
        require(kind >= PaintFormat::scale && kind < PaintFormat::composite);
        const ColrCursor inner = next_part();
        return paint_through(linear_transform(format, fields), inner, depth);
      }
    }
  }

  CairoPattern gradient(PaintFormat kind, const ColorLine& line, ColrCursor fields) const {
    const Vec2 start = fields.point();
    if (kind == PaintFormat::linear) {
      const Vec2 end = fields.point();
      return linear_pattern(line, start, end, fields.point());
    }
    if (kind == PaintFormat::radial) {
      const double start_radius = fields.number(2);
      const Vec2 end = fields.point();
      return radial_pattern(line, start, start_radius, end, fields.number(2));
    }
    // These angles are in half turns, and stored one short so that a whole turn fits.
    const double from = (fields.fraction() + 1) / 2;
    return sweep_pattern(line, start, from, (fields.fraction() + 1) / 2, 2 * units_per_em());
  }

  void paint_through(const cairo_matrix_t& matrix, const ColrCursor& node, int depth) {
    if (cairo_matrix_t inverse = matrix; cairo_matrix_invert(&inverse) != CAIRO_STATUS_SUCCESS) return;
    cairo_transform(pen_, &matrix);
    paint(node, depth);
  }

  void paint_composite(const ColrCursor& source, std::size_t mode, const ColrCursor& backdrop, int depth) {
    require(mode < composite_operators.size());
    cairo_push_group(pen_);
    paint(backdrop, depth);
    cairo_push_group(pen_);
    paint(source, depth);
    cairo_pop_group_to_source(pen_);
    cairo_set_operator(pen_, composite_operators.at(mode));
    cairo_paint(pen_);
    cairo_pop_group_to_source(pen_);
    cairo_paint(pen_);
  }

  FontFace& face_;
  Color text_color_;
  Handle<cairo_t, cairo_destroy> owned_pen_;
  cairo_t* pen_;
  cairo_matrix_t at_root_{};
  std::span<const FT_Color> palette_;
  unsigned glyph_ = 0;
  int paints_ = 0;
  ColrSurvey survey_;
};

}  // namespace

ColrSurvey survey_colr_glyph(FontFace& face, unsigned glyph) {
  if (!FT_IS_SCALABLE(face.get())) return {};
  const Handle<cairo_surface_t, cairo_surface_destroy> surface(
      cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, nullptr));
  return ColrPainter(face, {}, surface.get(), {.pixels_per_em = 256}).run(glyph);
}

Image paint_colr_glyph(FontFace& face, unsigned glyph, Color text_color, const GlyphCanvas& canvas) {
  const auto [width, height] = canvas.size;
  std::vector<std::uint32_t> words(canvas.size.area());
  const Handle<cairo_surface_t, cairo_surface_destroy> surface(cairo_image_surface_create_for_data(
      reinterpret_cast<unsigned char*>(words.data()), CAIRO_FORMAT_ARGB32, width, height, 4 * width));
  ColrPainter(face, text_color, surface.get(), canvas).run(glyph);
  cairo_surface_flush(surface.get());
  Image image(canvas.size);
  std::ranges::transform(words, image.pixels().begin(), [](std::uint32_t word) {
    const auto byte = [word](unsigned shift) { return static_cast<std::uint8_t>(word >> shift); };
    return Pixel{byte(16), byte(8), byte(0), byte(24)};
  });
  return image;
}

}  // namespace fxreel
