#include "draw/vector_rect.hpp"

#include <numbers>

namespace fxreel {
namespace {

constexpr double longest_raster_side = 16'384;  // pixels
constexpr double finest_raster_side = 1 << 22;  // of the whole; within Cairo's fixed-point numbers

/// The most pixels that each side of the rectangle would span, were it all as large as somewhere in a part.
Vec2 pixels_spanned(const RectView& view, const Rect& fractions) {
  const Projected across = view.at({1, 0}) - view.at({0, 0});
  const Projected up = view.at({0, 1}) - view.at({0, 0});
  Vec2 most;
  for (const Vec2 corner : fractions.corners()) {
    Projected point = view.at(corner);
    point.w = std::max(point.w, nearest_w);
    most = {std::max(most.x, length(point.pixels_along(across))),
            std::max(most.y, length(point.pixels_along(up)))};
  }
  return most;
}

/// Off the pixel grid, filtering needs finer texels to stay sharp. The sizes go up in steps, so that a layer
/// that grows is seldom drawn anew.
double stepped_side(double pixels) {
  double side = 2;
  while (side < pixels * 1.25 && side < finest_raster_side) side *= std::numbers::sqrt2;
  return side;
}

/// The part under some (u, v), out to a coarse grid so that a pan seldom needs another.
RasterPart raster_part_under(const Rect& uv, PixelSize whole) {
  constexpr double grid = 256;
  const Vec2 size = whole.as_vector();
  const auto line = [](double pixels, double side) {
    return static_cast<int>(std::clamp(std::floor(pixels / grid) * grid, 0.0, side));
  };
  const Rect wanted = Rect{uv.min * size, uv.max * size}.grown({grid / 2, grid / 2});
  const PixelSize corner{line(wanted.min.x, size.x), line(wanted.min.y, size.y)};
  return {
      whole,
      corner,
      {line(wanted.max.x + grid, size.x) - corner.width, line(wanted.max.y + grid, size.y) - corner.height}};
}

/// The whole if that is within the budget, else what is seen, and made coarser until that is.
RasterPart affordable_part(Vec2 wanted, const Rect& seen_uv, const Rect& screen) {
  constexpr double least_budget = 4096 * 2048;  // pixels
  const double budget = std::max(least_budget, 2 * screen.size().x * screen.size().y);
  const auto fits = [budget](PixelSize size) {
    return static_cast<double>(size.area()) <= budget &&
           std::max(size.width, size.height) <= longest_raster_side;
  };
  for (;; wanted = wanted * (1 / std::numbers::sqrt2)) {
    const PixelSize whole = whole_pixels(wanted);
    if (fits(whole)) return RasterPart::all_of(whole);
    if (const RasterPart part = raster_part_under(seen_uv, whole); fits(part.size)) return part;
  }
}

Rect spanned_by(Vec2 a, Vec2 b) {
  Rect rect{a, a};
  rect.include(b);
  return rect;
}

}  // namespace

std::optional<PaintedRect> with_vector_image(PaintedRect rect, const VectorImage& vector,
                                             const Transform& pose, const Projection& projection) {
  const RectView view(rect.box, pose, projection);
  if (!view.has_area()) return std::nullopt;
  const Rect seen = intersection(view.fractions_under(view.screen()), unit_square);
  if (seen.empty()) return std::nullopt;

  const Vec2 shown = spanned_by(rect.uv.min, rect.uv.max).size();
  const Vec2 pixels = pixels_spanned(view, seen) * reciprocal(shown);
  const bool is_on_grid = view.lies_on_pixel_borders() && is_whole(pixels) &&
                          is_whole(rect.uv.min * pixels) &&
                          std::max(pixels.x, pixels.y) <= finest_raster_side;
  const RasterPart part =
      affordable_part(is_on_grid ? pixels : Vec2{stepped_side(pixels.x), stepped_side(pixels.y)},
                      spanned_by(rect.uv.at(seen.min), rect.uv.at(seen.max)), view.screen());
  rect.paint.inputs = {{vector.texture(part), Sampling::mipmap}};
  if (part.size == part.whole) return rect;

  const Vec2 texel = reciprocal(part.whole.as_vector());
  const Rect held = Rect{{}, part.size.as_vector() * texel}.moved(part.corner.as_vector() * texel);
  const auto fraction_at = [&rect](Vec2 uv) { return (uv - rect.uv.min) * reciprocal(rect.uv.size()); };
  const auto place_in_part = [&held](Vec2 uv) { return (uv - held.min) * reciprocal(held.size()); };
  const Rect kept = intersection(spanned_by(fraction_at(held.min), fraction_at(held.max)), unit_square);
  rect.box = {rect.box.at(kept.min), rect.box.at(kept.max)};
  rect.uv = {place_in_part(rect.uv.at(kept.min)), place_in_part(rect.uv.at(kept.max))};
  return rect;
}

}  // namespace fxreel
