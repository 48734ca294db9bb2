#include "atlas/packing.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <bit>
#include <cmath>

#include "atlas/skyline.hpp"
#include "base/failure.hpp"
#include "base/limits.hpp"
#include "base/request_field.hpp"
#include "base/text.hpp"

namespace fxreel {

namespace {

std::size_t grid_columns(const AtlasLayout& layout, PixelSize cell, std::size_t count) {
  if (layout.columns) return std::min(static_cast<std::size_t>(*layout.columns), count);
  const double square = std::sqrt(static_cast<double>(count) * cell.height / cell.width);
  const int most = std::max(1, limits::output_side / cell.width);
  return std::min(static_cast<std::size_t>(std::min<double>(std::ceil(square), most)), count);
}

void check_sheet_size(Vec2 size, std::size_t count) {
  if (std::max(size.x, size.y) <= limits::output_side) return;
  throw Failure(
      Fault::usage,
      fmt::format("a sprite sheet of these {} would be {:.0f}x{:.0f} pixels, and the limit is {} a side; "
                  "lower {} or {}, or give {} for several pages",
                  counted(count, "frame"), size.x, size.y, limits::output_side, field::scale, field::fps,
                  field::max_size));
}

int power_of_two_from(int side) { return static_cast<int>(std::bit_ceil(static_cast<unsigned>(side))); }

PixelSize page_around(PixelSize used, const AtlasLayout& layout) {
  return layout.power_of_two ? PixelSize{power_of_two_from(used.width), power_of_two_from(used.height)}
                             : used;
}

Packing in_rows(std::span<const PixelSize> sizes, const AtlasLayout& layout) {
  const std::size_t columns = grid_columns(layout, sizes.front(), sizes.size());
  Packing packing;
  Vec2 page;
  Vec2 next;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    if (i % columns == 0) next = {0, page.y};
    packing.spots.push_back({0, {static_cast<int>(next.x), static_cast<int>(next.y)}});
    next.x += sizes[i].width;
    page = {std::max(page.x, next.x), std::max(page.y, next.y + sizes[i].height)};
  }
  check_sheet_size(page, sizes.size());
  packing.pages = {page_around({static_cast<int>(page.x), static_cast<int>(page.y)}, layout)};
  return packing;
}

struct PackedRect {
  std::size_t index = 0;
  PixelSize size;
  std::optional<PixelSize> corner;
};

/// Gives a corner to those that fit, and returns the part of the page that they take.
PixelSize pack_into(PixelSize page, std::vector<PackedRect>& rects) {
  Skyline skyline(page);
  PixelSize used{1, 1};
  for (auto& [index, size, corner] : rects) {
    corner = skyline.place(size);
    if (corner)
      used = {std::max(used.width, corner->width + size.width),
              std::max(used.height, corner->height + size.height)};
  }
  return used;
}

bool is_packed(const PackedRect& rect) { return rect.corner.has_value(); }

/// The smallest of a few pages that are about square, or else all that the largest takes.
PixelSize pack_page(std::vector<PackedRect>& rects, int longest, const AtlasLayout& layout) {
  double area = 0;
  int widest = 1;
  for (const PackedRect& rect : rects) {
    area += static_cast<double>(rect.size.area());
    widest = std::max(widest, rect.size.width);
  }
  std::optional<PixelSize> best;
  std::vector<PackedRect> best_rects;
  for (const double factor : {1.0, 1.1, 1.25, layout.power_of_two ? 0.7 : 1.5}) {
    if (area > static_cast<double>(longest) * longest) break;
    const int width = std::max(widest, static_cast<int>(std::min<double>(factor * std::sqrt(area), longest)));
    const PixelSize page =
        page_around(pack_into({page_around({width, 1}, layout).width, longest}, rects), layout);
    if (std::ranges::all_of(rects, is_packed) && (!best || page.area() < best->area()))
      std::tie(best, best_rects) = std::pair(page, rects);
  }
  if (!best) return page_around(pack_into({longest, longest}, rects), layout);
  rects = std::move(best_rects);
  return *best;
}

}  // namespace

void AtlasLayout::check_fit(PixelSize frame, std::size_t count) const {
  if (max_size) return;
  const PixelSize cell{frame.width + 2 * padding, frame.height + 2 * padding};
  const auto across = static_cast<double>(grid_columns(*this, cell, count));
  check_sheet_size(cell.as_vector() * Vec2{across, std::ceil(static_cast<double>(count) / across)}, count);
}

Packing packing_of(std::span<const PixelSize> sizes, const AtlasLayout& layout) {
  if (layout.is_in_rows()) return in_rows(sizes, layout);
  const int most = layout.max_size.value_or(limits::output_side);
  const int longest =
      layout.power_of_two ? static_cast<int>(std::bit_floor(static_cast<unsigned>(most))) : most;
  std::vector<PackedRect> left;
  double area = 0;
  for (const PixelSize size : sizes) {
    if (std::max(size.width, size.height) > longest) {
      throw Failure(
          Fault::usage,
          fmt::format(
              "a frame takes {} pixels with its padding, and a page has {} a side; raise {} or lower {}",
              to_string(size), longest, field::max_size, field::scale));
    }
    left.push_back({left.size(), size});
    area += static_cast<double>(size.area());
  }

  // A skyline wastes least when the tallest come first.
  std::ranges::stable_sort(left, std::greater(), [](const PackedRect& rect) {
    return std::pair(rect.size.height, rect.size.width);
  });
  Packing packing{.spots = std::vector<Packing::Spot>(sizes.size())};
  while (!left.empty()) {
    throw_if_stopped();
    if (!packing.pages.empty() && !layout.max_size)
      check_sheet_size(Vec2{1, 1} * std::max(1.1 * std::sqrt(area), longest + 1.0), sizes.size());
    const PixelSize page = pack_page(left, longest, layout);
    for (const PackedRect& rect : left) {
      if (rect.corner) packing.spots[rect.index] = {packing.pages.size(), *rect.corner};
    }
    packing.pages.push_back(page);
    std::erase_if(left, is_packed);
  }
  return packing;
}

}  // namespace fxreel
