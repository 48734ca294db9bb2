#include "media/colr_painter.hpp"

#include <fmt/core.h>
#include <freetype/ftcolor.h>

#include <algorithm>
#include <array>
#include <span>

#include "base/failure.hpp"
#include "base/maths.hpp"
#include "media/colr_gradients.hpp"

namespace fxreel {
namespace {

// A damaged table may lead in a circle, or branch without end.
constexpr int deepest_paint = 64;
constexpr int most_paints = 20'000;
constexpr double farthest_paint = 8;  // ems from the origin

constexpr double from_16_16(FT_Fixed number) { return static_cast<double>(number) / 65536; }
constexpr Vec2 from_16_16(FT_Vector point) { return {from_16_16(point.x), from_16_16(point.y)}; }
constexpr double from_2_14(FT_F2Dot14 number) { return number / 16384.0; }
/// FreeType 2.13 made a stop's offset wider.
constexpr double stop_unit = sizeof(FT_ColorStop::stop_offset) == sizeof(FT_F2Dot14) ? 16384 : 65536;

/// By `FT_Composite_Mode`.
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

/// Takes the unit vectors to `x` and `y`, and leaves `center` in place.
cairo_matrix_t matrix_about(FT_Vector center, Vec2 x, Vec2 y) {
  const Vec2 still = from_16_16(center);
  const Vec2 shift = still - x * still.x - y * still.y;
  return {x.x, x.y, y.x, y.y, shift.x, shift.y};
}

Vec2 direction_of_half_turns(FT_Fixed angle) { return maths::heading(180 * from_16_16(angle)); }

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

  Color color_at(FT_ColorIndex index) { return color_at(index.palette_index).faded(from_2_14(index.alpha)); }

  ColorLine color_line(FT_ColorLine written) {
    ColorLine line;
    for (FT_ColorStop stop{};
         FT_Get_Colorline_Stops(face_.get(), &stop, &written.color_stop_iterator) != 0;) {
      require(++paints_ <= most_paints);
      line.stops.push_back({static_cast<double>(stop.stop_offset) / stop_unit, color_at(stop.color)});
    }
    if (line.stops.empty()) line.stops.push_back({0, {0, 0, 0, 0}});
    std::ranges::stable_sort(line.stops, {}, &ColorLine::Stop::offset);
    if (written.extend == FT_COLR_PAINT_EXTEND_REPEAT) line.extend = CAIRO_EXTEND_REPEAT;
    if (written.extend == FT_COLR_PAINT_EXTEND_REFLECT) line.extend = CAIRO_EXTEND_REFLECT;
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
    FT_OpaquePaint root{};
    if (FT_Get_Color_Glyph_Paint(face_.get(), glyph, FT_COLOR_NO_ROOT_TRANSFORM, &root) == 0) return false;
    if (FT_ClipBox box{}; FT_Get_Color_Glyph_ClipBox(face_.get(), glyph, &box) != 0) {
      const double scale = FontFace::ems_per_unit * units_per_em();  // it comes at the face's size
      for (const FT_Vector corner : {box.bottom_left, box.top_left, box.top_right, box.bottom_right})
        cairo_line_to(pen_, static_cast<double>(corner.x) * scale, static_cast<double>(corner.y) * scale);
      cairo_clip(pen_);
    }
    paint(root, depth);
    return true;
  }

  void paint(FT_OpaquePaint handle, int depth) {
    FT_COLR_Paint node{};
    require(depth < deepest_paint && ++paints_ <= most_paints &&
            FT_Get_Paint(face_.get(), handle, &node) != 0);
    cairo_save(pen_);
    paint_node(node, depth + 1);
    cairo_restore(pen_);
  }

  void paint_through(const cairo_matrix_t& matrix, FT_OpaquePaint handle, int depth) {
    if (cairo_matrix_t inverse = matrix; cairo_matrix_invert(&inverse) != CAIRO_STATUS_SUCCESS) return;
    cairo_transform(pen_, &matrix);
    paint(handle, depth);
  }

  void paint_composite(const FT_PaintComposite& composite, int depth) {
    cairo_push_group(pen_);
    paint(composite.backdrop_paint, depth);
    cairo_push_group(pen_);
    paint(composite.source_paint, depth);
    cairo_pop_group_to_source(pen_);
    require(composite.composite_mode < composite_operators.size());
    cairo_set_operator(pen_, composite_operators.at(composite.composite_mode));
    cairo_paint(pen_);
    cairo_pop_group_to_source(pen_);
    cairo_paint(pen_);
  }

  void paint_node(FT_COLR_Paint& node, int depth) {
    auto& of = node.u;
    switch (node.format) {
      case FT_COLR_PAINTFORMAT_COLR_LAYERS:
        for (FT_OpaquePaint layer{};
             FT_Get_Paint_Layers(face_.get(), &of.colr_layers.layer_iterator, &layer) != 0;)
          paint(layer, depth);
        return;
      case FT_COLR_PAINTFORMAT_GLYPH: clip_to_glyph(of.glyph.glyphID); return paint(of.glyph.paint, depth);
      case FT_COLR_PAINTFORMAT_COLR_GLYPH: return require(paint_graph(of.colr_glyph.glyphID, depth));
      case FT_COLR_PAINTFORMAT_COMPOSITE: return paint_composite(of.composite, depth);
      case FT_COLR_PAINTFORMAT_SOLID: return fill(color_at(of.solid.color));
      case FT_COLR_PAINTFORMAT_LINEAR_GRADIENT: {
        const FT_PaintLinearGradient& it = of.linear_gradient;
        return fill(linear_pattern(color_line(it.colorline), from_16_16(it.p0), from_16_16(it.p1),
                                   from_16_16(it.p2)));
      }
      case FT_COLR_PAINTFORMAT_RADIAL_GRADIENT: {
        const FT_PaintRadialGradient& it = of.radial_gradient;
        return fill(radial_pattern(color_line(it.colorline), from_16_16(it.c0), from_16_16(it.r0),
                                   from_16_16(it.c1), from_16_16(it.r1)));
      }
      case FT_COLR_PAINTFORMAT_SWEEP_GRADIENT: {
        const FT_PaintSweepGradient& it = of.sweep_gradient;
        // These angles are stored half a turn short, so that a whole turn fits.
        return fill(sweep_pattern(color_line(it.colorline), from_16_16(it.center),
                                  (from_16_16(it.start_angle) + 1) / 2, (from_16_16(it.end_angle) + 1) / 2,
                                  2 * units_per_em()));
      }
      default: return paint_transformed(node, depth);
    }
  }

  void paint_transformed(const FT_COLR_Paint& node, int depth) {
    const auto& of = node.u;
    switch (node.format) {
      case FT_COLR_PAINTFORMAT_TRANSFORM: {
        const FT_Affine23& it = of.transform.affine;
        return paint_through({from_16_16(it.xx), from_16_16(it.yx), from_16_16(it.xy), from_16_16(it.yy),
                              from_16_16(it.dx), from_16_16(it.dy)},
                             of.transform.paint, depth);
      }
      case FT_COLR_PAINTFORMAT_TRANSLATE: {
        const FT_PaintTranslate& it = of.translate;
        return paint_through({1, 0, 0, 1, from_16_16(it.dx), from_16_16(it.dy)}, it.paint, depth);
      }
      case FT_COLR_PAINTFORMAT_SCALE: {
        const FT_PaintScale& it = of.scale;
        return paint_through(matrix_about({it.center_x, it.center_y}, {from_16_16(it.scale_x), 0},
                                          {0, from_16_16(it.scale_y)}),
                             it.paint, depth);
      }
      case FT_COLR_PAINTFORMAT_ROTATE: {
        const FT_PaintRotate& it = of.rotate;
        const Vec2 x = direction_of_half_turns(it.angle);
        return paint_through(matrix_about({it.center_x, it.center_y}, x, left_of(x)), it.paint, depth);
      }
      case FT_COLR_PAINTFORMAT_SKEW: {
        const FT_PaintSkew& it = of.skew;
        const Vec2 x = direction_of_half_turns(it.y_skew_angle);
        const Vec2 y = direction_of_half_turns(it.x_skew_angle);
        return paint_through(matrix_about({it.center_x, it.center_y}, {1, x.y / x.x}, {-y.y / y.x, 1}),
                             it.paint, depth);
      }
      default: return require(false);
    }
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
