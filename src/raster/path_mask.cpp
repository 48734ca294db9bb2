#include "raster/path_mask.hpp"

#include <cairo.h>

#include <stdexcept>

#include "base/handle.hpp"

namespace fxreel {
namespace {

constexpr int tile_side = 32;  // pixels; a quad costs about as much as a hundred of them

void trace_path(const VectorPath& path, cairo_t* pen) {
  auto next_break = path.breaks.begin();
  for (std::size_t i = 0; i < path.outline.size(); ++i) {
    if (next_break != path.breaks.end() && i == *next_break) {
      cairo_close_path(pen);
      cairo_new_sub_path(pen);
      ++next_break;
    }
    cairo_line_to(pen, path.outline[i].x, path.outline[i].y);
  }
  if (path.closed) cairo_close_path(pen);
}

void fill_path(const VectorPath& path, cairo_t* pen) {
  if (path.spread > 0) {
    cairo_set_line_width(pen, 2 * path.spread);
    cairo_set_line_join(pen, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke_preserve(pen);
  }
  if (path.even_odd) cairo_set_fill_rule(pen, CAIRO_FILL_RULE_EVEN_ODD);
  if (path.hollow) cairo_set_operator(pen, CAIRO_OPERATOR_DEST_OUT);
  cairo_fill(pen);
}

Mask blank_mask(const PixelRect& area) {
  const PixelSize size{cairo_format_stride_for_width(CAIRO_FORMAT_A8, area.width), area.height};
  return {size, std::vector<std::uint8_t>(size.area())};
}

/// Where a pixel of a mask lies in its coverage.
std::size_t mask_offset(const Mask& mask, int x, int y) {
  return PixelSize{mask.size.width, y}.area() + static_cast<std::size_t>(x);
}

void rasterise(const VectorPath& path, const PixelRect& area, std::uint8_t* coverage, int stride) {
  const Handle<cairo_surface_t, cairo_surface_destroy> surface(
      cairo_image_surface_create_for_data(coverage, CAIRO_FORMAT_A8, area.width, area.height, stride));
  const Handle<cairo_t, cairo_destroy> pen(cairo_create(surface.get()));
  cairo_translate(pen.get(), -area.x, -area.y);
  trace_path(path, pen.get());
  if (path.stroke_width > 0) {
    cairo_set_line_width(pen.get(), path.stroke_width);
    cairo_set_line_cap(pen.get(), CAIRO_LINE_CAP_ROUND);
    cairo_set_miter_limit(pen.get(), 2);  // a corner then reaches one width at most, as the bounds assume
    cairo_stroke(pen.get());
  } else {
    fill_path(path, pen.get());
  }
  cairo_surface_flush(surface.get());
  const cairo_status_t status = cairo_status(pen.get());
  if (status == CAIRO_STATUS_NO_MEMORY) throw std::bad_alloc();
  if (status != CAIRO_STATUS_SUCCESS) throw std::logic_error(cairo_status_to_string(status));
}

bool covers_anything(const Mask& mask, const PixelRect& tile) {
  for (int y = tile.y; y < tile.y + tile.height; ++y) {
    const auto row = mask.coverage.begin() + static_cast<std::ptrdiff_t>(y) * mask.size.width + tile.x;
    if (std::any_of(row, row + tile.width, [](std::uint8_t level) { return level != 0; })) return true;
  }
  return false;
}

Paint mask_paint(std::shared_ptr<const Mask> mask, Vec2 corner) {
  return {shader::Mask{corner}, {{std::move(mask)}}};
}

}  // namespace

Mask rasterised(const VectorPath& path, const PixelRect& area) {
  constexpr int block = 16'384;  // pixels; Cairo takes under twice that
  Mask mask = blank_mask(area);
  for (int y = 0; y < area.height; y += block) {
    for (int x = 0; x < area.width; x += block) {
      rasterise(path, area.part_under(PixelRect{area.x + x, area.y + y, block, block}.as_rect()),
                &mask.coverage[mask_offset(mask, x, y)], mask.size.width);
    }
  }
  return mask;
}

Primitives masked_primitives(const VectorPath& path, const PixelRect& area) {
  auto mask = std::make_shared<const Mask>(rasterised(path, area));
  auto tiles = std::make_shared<Triangles>();
  const Vec2 corner = area.as_rect().min;
  for (int y = 0; y < area.height; y += tile_side) {
    Rect run = Rect::nothing();  // of neighbouring tiles, which share a quad
    for (int x = 0; x < area.width; x += tile_side) {
      const PixelRect tile{x, y, std::min(tile_side, area.width - x), std::min(tile_side, area.height - y)};
      const bool covered = covers_anything(*mask, tile);
      if (covered) run.include(tile.as_rect());
      if (!run.empty() && (!covered || x + tile_side >= area.width)) {
        tiles->add_rect(run.moved(corner), path.color);
        run = Rect::nothing();
      }
    }
  }
  return {tiles, mask_paint(std::move(mask), corner)};
}

Paint cropped_mask_paint(const Paint& paint, const PixelRect& area, const PixelRect& part) {
  const Mask& whole = *std::get<std::shared_ptr<const Mask>>(paint.inputs.front().source);
  Mask mask = blank_mask(part);
  for (int y = 0; y < part.height; ++y) {
    std::copy_n(&whole.coverage[mask_offset(whole, part.x - area.x, part.y - area.y + y)], part.width,
                &mask.coverage[mask_offset(mask, 0, y)]);
  }
  return mask_paint(std::make_shared<const Mask>(std::move(mask)), part.as_rect().min);
}

}  // namespace fxreel
