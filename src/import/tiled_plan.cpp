#include "import/tiled_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "import/fields.hpp"

namespace fxreel {
namespace {

/// Tiled shifts staggered cells by whole pixels, so what lies beside a hexagon's side is rounded down to
/// even.
Vec2 staggered_cell(const TileGrid& grid) {
  const auto rounded = [](double length, double side) {
    return std::max(1.0, side + 2 * std::trunc((length - side) / 2));
  };
  return {rounded(grid.cell.x, grid.shifts_columns() ? grid.hexagon_side : 0),
          rounded(grid.cell.y, grid.shifts_rows() ? grid.hexagon_side : 0)};
}

TileGrid grid_of(const Value& map) {
  for (const std::string_view key : {"tilewidth", "tileheight"}) {
    if (map.find(key) == nullptr) refuse_at(map.where, fmt::format("this map has no {}", key));
  }
  const Bounds side{1, limits::coordinate};
  TileGrid grid{.cell = {number_at(map, "tilewidth", 0, side), number_at(map, "tileheight", 0, side)}};
  const std::string orientation = word_at(map, "orientation");
  if (orientation == "isometric") {
    grid.layout = TileLayout::isometric;
  } else if (orientation == "staggered" || orientation == "hexagonal") {
    const bool even = word_at(map, "staggerindex") == "even";
    grid.layout = even ? TileLayout::even_rows : TileLayout::odd_rows;
    if (word_at(map, "staggeraxis") == "x")
      grid.layout = even ? TileLayout::even_columns : TileLayout::odd_columns;
    if (orientation == "hexagonal")
      grid.hexagon_side = number_at(map, "hexsidelength", 0, {0, limits::coordinate});
    grid.cell = staggered_cell(grid);
  } else if (!orientation.empty() && orientation != "orthogonal") {
    refuse_at(map.find("orientation")->where,
              fmt::format("orientation: expected orthogonal, isometric, staggered or hexagonal, found {}",
                          summary(orientation)));
  }
  return grid;
}

/// On a hexagonal map, two of a cell's bits turn it by sixths of a circle.
void drop_hexagonal_turns(CellBlock& block, const Location& where, TiledFiles& files) {
  constexpr std::uint32_t turns = TileCell::diagonal | TileCell::diagonal >> 1U;
  for (TileCell& cell : block.cells) {
    if (cell.has(turns)) files.note(where, "tiles that are turned by 60 or 120 degrees are drawn upright");
    cell.bits &= ~turns;
  }
}

}  // namespace

MapPlan::MapPlan(const Value& map, TiledFiles& files)
    : grid(grid_of(map)),
      cells_{number_at(map, "width", 0, {0, limits::coordinate}),
             number_at(map, "height", 0, {0, limits::coordinate})},
      hexagonal_(word_at(map, "orientation") == "hexagonal") {
  add_layers(map, {}, files);
  frame = grid.bounds_of(0, 0, static_cast<int>(cells_.x), static_cast<int>(cells_.y));
  image_origin = frame.min;
  Rect used = Rect::nothing();
  for (const MapLayer& layer : layers) {
    const CellBlock& block = layer.block;
    if (!block.cells.empty()) used.include(grid.bounds_of(block.left, block.top, block.columns, block.rows));
  }
  if (flag_at(map, "infinite") && !used.empty()) frame = used;
}

Vec2 MapPlan::from_object_space(Vec2 point) const {
  if (grid.layout != TileLayout::isometric) return point;
  return {(point.x - point.y) * grid.cell.x / (2 * grid.cell.y), (point.x + point.y) / 2};
}

void MapPlan::add_layers(const Value& owner, const MapLayer& inherited, TiledFiles& files) {
  for (const Value& keys : list_at(owner, "layers")) {
    MapLayer layer{&keys,
                   inherited.offset + vector_at(keys, "offsetx", "offsety"),
                   flag_at(keys, "visible", true)
                       ? inherited.opacity * std::clamp(number_at(keys, "opacity", 1), 0.0, 1.0)
                       : 0,
                   inherited.tint * tiled_color_at(keys, "tintcolor").value_or(Color::white()),
                   {}};
    if (vector_at(keys, "parallaxx", "parallaxy", {1, 1}) != Vec2{1, 1})
      files.note(keys.where, "parallax is ignored");
    if (const std::string mode = word_at(keys, "mode"); !mode.empty() && mode != "normal")
      files.note(keys.where, "the blend modes of layers are ignored");
    files.note_if(keys, "properties", "custom properties are ignored");
    if (word_at(keys, "type") == "group") {
      add_layers(keys, layer, files);
      continue;
    }
    if (word_at(keys, "type") == "tilelayer") layer.block = cells_of(keys, cells_, cells_left_);
    if (hexagonal_) drop_hexagonal_turns(layer.block, keys.where, files);
    layers.push_back(std::move(layer));
  }
}

}  // namespace fxreel
