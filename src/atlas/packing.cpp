#include "atlas/packing.hpp"

#include <fmt/core.h>
#include <bit>

#define STB_RECT_PACK_IMPLEMENTATION
#include <stb/stb_rect_pack.h>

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

/// Marks those that fit, and gives the part of the page that they take.
PixelSize pack_into(PixelSize page, std::vector<stbrp_rect>& rects) {
  std::vector<stbrp_node> nodes(static_cast<std::size_t>(page.width));
  stbrp_context context{};
  stbrp_init_target(&context, page.width, page.height, nodes.data(), page.width);
  stbrp_pack_rects(&context, rects.data(), static_cast<int>(rects.size()));
  PixelSize used{1, 1};
  for (const stbrp_rect& rect : rects) {
    if (rect.was_packed != 0)
      used = {std::max(used.width, rect.x + rect.w), std::max(used.height, rect.y + rect.h)};
  }
  return used;
}

bool is_packed(const stbrp_rect& rect) { return rect.was_packed != 0; }

/// The smallest of a few pages that are about square, or else all that the largest takes.
PixelSize pack_page(std::vector<stbrp_rect>& rects, int longest, const AtlasLayout& layout) {
  double area = 0;
  int widest = 1;
  for (const stbrp_rect& rect : rects) {
    area += static_cast<double>(rect.w) * rect.h;
    widest = std::max(widest, rect.w);
  }
  std::optional<PixelSize> best;
  std::vector<stbrp_rect> best_rects;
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
  std::vector<stbrp_rect> left;
  double area = 0;
  for (const PixelSize size : sizes) {
    if (std::max(size.width, size.height) > longest) {
      throw Failure(
          Fault::usage,
          fmt::format(
              "a frame takes {} pixels with its padding, and a page has {} a side; raise {} or lower {}",
              to_string(size), longest, field::max_size, field::scale));
    }
    left.push_back({.id = static_cast<int>(left.size()), .w = size.width, .h = size.height});
    area += static_cast<double>(size.area());
  }

  Packing packing{.spots = std::vector<Packing::Spot>(sizes.size())};
  while (!left.empty()) {
    throw_if_stopped();
    if (!packing.pages.empty() && !layout.max_size)
      check_sheet_size(Vec2{1, 1} * std::max(1.1 * std::sqrt(area), longest + 1.0), sizes.size());
    const PixelSize page = pack_page(left, longest, layout);
    for (const stbrp_rect& rect : left)
      packing.spots[static_cast<std::size_t>(rect.id)] = {packing.pages.size(), {rect.x, rect.y}};
    packing.pages.push_back(page);
    std::erase_if(left, is_packed);
  }
  return packing;
}

}  // namespace fxreel
