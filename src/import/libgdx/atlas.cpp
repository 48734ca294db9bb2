#include "import/libgdx/atlas.hpp"

#include <fmt/format.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "import/engines/nearby_files.hpp"
#include "import/formats/fields.hpp"
#include "import/libgdx/text_lines.hpp"
#include "sprites/sprite_source.hpp"

namespace fxreel::libgdx {
namespace {

template <std::size_t count>
std::array<int, count> whole_numbers(std::string_view text, const Line& line) {
  const std::vector<std::string_view> words = split(text, ',');
  std::array<int, count> numbers{};
  for (std::size_t i = 0; i < count; ++i) {
    const std::optional<std::int64_t> number =
        words.size() == count ? parse_integer(trimmed(words[i])) : std::nullopt;
    if (!number || *number < -1'000'000'000 || *number > 1'000'000'000)
      refuse_at(line.where,
                fmt::format("expected {}, found {}", counted(count, "whole number"), summary(text)));
    numbers[i] = static_cast<int>(*number);
  }
  return numbers;
}

void read_field(std::string_view key, std::string_view text, const Line& line, Region& region) {
  const auto read_into = [&](auto&... members) {
    std::tie(members...) = std::tuple_cat(whole_numbers<sizeof...(members)>(text, line));
  };
  PixelRect& bounds = region.bounds;
  if (key == "xy") read_into(bounds.x, bounds.y);
  if (key == "size") read_into(bounds.width, bounds.height);
  if (key == "bounds") read_into(bounds.x, bounds.y, bounds.width, bounds.height);
  if (key == "offset") read_into(region.margin.width, region.margin.height);
  if (key == "orig") read_into(region.whole.width, region.whole.height);
  if (key == "offsets")
    read_into(region.margin.width, region.margin.height, region.whole.width, region.whole.height);
  if (key == "index") read_into(region.index);
  if (key == "rotate") region.is_turned = text == "true" || text == "90";
}

}  // namespace

Image Region::unpacked_from(const Image& pixels) const {
  const PixelSize packed = is_turned ? PixelSize{bounds.height, bounds.width} : bounds.size();
  if (bounds.empty() || bounds.x < 0 || bounds.y < 0 || bounds.x + packed.width > pixels.width() ||
      bounds.y + packed.height > pixels.height()) {
    refuse_at(where, fmt::format("the region {} does not lie within its page of {}; pack the atlas again",
                                 summary(name), to_string(pixels.size())));
  }
  const PixelSize size = whole == PixelSize{} ? bounds.size() : whole;
  constexpr int longest = limits::generated_image_side;
  if (size.width < 1 || size.height < 1 ||
      std::max({size.width, size.height, std::abs(margin.width), std::abs(margin.height)}) > longest)
    refuse_at(where, fmt::format("the region {} is {}, and a side must be from 1 to {}", summary(name),
                                 to_string(size), longest));

  Image upright(bounds.size());
  for (int y = 0; y < bounds.height; ++y) {
    for (int x = 0; x < bounds.width; ++x) {  // the packer turns counter-clockwise
      upright.at(x, y) = is_turned ? pixels.at(bounds.x + y, bounds.y + bounds.width - 1 - x)
                                   : pixels.at(bounds.x + x, bounds.y + y);
    }
  }
  Image untrimmed(size);
  paste(upright, {margin.width, size.height - margin.height - bounds.height}, untrimmed);
  return untrimmed;
}

std::vector<Region> regions_in(std::string_view bytes, const std::shared_ptr<const Source>& source) {
  std::vector<Region> regions;
  Region of_page;  // what the regions of the latest page share
  bool is_in_region = false;
  for (const Line& line : lines_of(bytes, source)) {
    if (const auto entry = line.entry()) {
      if (is_in_region) {
        read_field(entry->first, entry->second, line, regions.back());
      } else if (entry->first == "filter") {
        of_page.is_pixel_art = entry->second.ends_with("Nearest");  // the second is for enlarging
      }
    } else if (line.follows_blank || of_page.page.is_null()) {
      of_page.page = located(line.text, line.where);
      of_page.is_pixel_art = true;
      is_in_region = false;
    } else {
      if (regions.size() == limits::sprite_frames)
        refuse_at(line.where, fmt::format("this atlas has more than {} regions, which is the limit",
                                          limits::sprite_frames));
      Region& region = regions.emplace_back(of_page);
      region.name = line.text;
      region.where = line.where;
      is_in_region = true;
    }
  }
  return regions;
}

const Region* region_called(std::string_view name, const std::vector<Region>& regions) {
  const std::size_t mark = name.rfind('_');
  const std::optional<std::int64_t> number =
      mark == std::string_view::npos ? std::nullopt : parse_integer(name.substr(mark + 1));
  // The engine takes the very name with the lowest index. A game may also put a folder before it.
  const auto rank_of = [&](const Region& region) -> std::optional<std::pair<int, unsigned>> {
    const std::string last = last_part_of(region.name);
    if (last == name) return std::pair(region.name == name ? 0 : 1, static_cast<unsigned>(region.index));
    if (number == region.index && last == name.substr(0, mark)) return std::pair(2, 0U);
    return std::nullopt;
  };
  const Region* best = nullptr;
  for (const Region& region : regions) {
    if (const auto rank = rank_of(region); rank && (best == nullptr || rank < rank_of(*best))) best = &region;
  }
  return best;
}

}  // namespace fxreel::libgdx
