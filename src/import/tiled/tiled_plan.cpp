#include "import/tiled/tiled_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/names.hpp"
#include "base/text.hpp"
#include "import/formats/fields.hpp"
#include "import/tiled/tiled_objects.hpp"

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
  } else if (orientation == "oblique") {
    grid.skew = vector_at(map, "skewx", "skewy");
  } else if (!orientation.empty() && orientation != "orthogonal") {
    refuse_at(
        map.find("orientation")->where,
        fmt::format("orientation: expected orthogonal, isometric, oblique, staggered or hexagonal, found {}",
                    summary(orientation)));
  }
  return grid;
}

constexpr Correction hexagonal_tile_turns{"hexagonal-tile-turns"};

BlendMode blend_of(const Value& layer) {
  const std::string word = word_at(layer, "mode");
  const std::optional<BlendMode> mode = from_name<BlendMode>(replace_all(word, "-", "_"));
  if (!mode && !word.empty())
    refuse_at(layer.find("mode")->where,
              fmt::format("mode: expected {}, found {}",
                          replace_all(listed(all_names<BlendMode>()), "_", "-"), summary(word)));
  return mode.value_or(BlendMode::normal);
}

}  // namespace

MapPlan::MapPlan(const Value& map, TiledFiles& files)
    : grid(grid_of(map)),
      cells_{number_at(map, "width", 0, {0, limits::coordinate}),
             number_at(map, "height", 0, {0, limits::coordinate})},
      hexagonal_(word_at(map, "orientation") == "hexagonal") {
  add_layers(map, {}, files);
  frame = grid.bounds_of(0, 0, static_cast<int>(cells_.x), static_cast<int>(cells_.y));
  origin = frame.min;
  if (grid.skew != Vec2{}) {
    origin = {};
    frame = Rect::nothing();
    for (const Vec2 corner : Rect{{}, cells_ * grid.cell}.corners())
      frame.include(from_object_space(corner, grid));
  }
  parallax_origin = origin + vector_at(map, "parallaxoriginx", "parallaxoriginy");
  Rect used = Rect::nothing();
  for (const MapLayer& layer : layers) {
    const CellBlock& block = layer.block;
    if (!block.cells.empty()) used.include(grid.bounds_of(block.left, block.top, block.columns, block.rows));
  }
  if (flag_at(map, "infinite") && !used.empty()) frame = used;
}

TileCell MapPlan::cell_meant_by(TileCell written) const {
  if (!hexagonal_) return {written.bits & ~TileCell::turned};
  const int sixths = (written.has(TileCell::diagonal) ? 1 : 0) + (written.has(TileCell::turned) ? 2 : 0);
  return TileCell{written.bits & ~(TileCell::diagonal | TileCell::turned)}.turned_by(sixths);
}

void MapPlan::add_layers(const Value& owner, const MapLayer& inherited, TiledFiles& files) {
  for (const Value& keys : list_at(owner, "layers")) {
    MapLayer layer{&keys,
                   inherited.offset + vector_at(keys, "offsetx", "offsety"),
                   flag_at(keys, "visible", true)
                       ? inherited.opacity * std::clamp(number_at(keys, "opacity", 1), 0.0, 1.0)
                       : 0,
                   inherited.tint * tiled_color_at(keys, "tintcolor").value_or(Color::white()),
                   inherited.parallax * vector_at(keys, "parallaxx", "parallaxy", {1, 1}),
                   blend_of(keys),
                   {}};
    files.note_if(keys, "properties", "custom properties are ignored");
    if (word_at(keys, "type") == "group") {
      add_layers(keys, layer, files);
      continue;
    }
    if (word_at(keys, "type") == "tilelayer") layer.block = cells_of(keys, cells_, cells_left_);
    const auto is_turned = [](TileCell cell) { return cell.has(TileCell::diagonal | TileCell::turned); };
    if (hexagonal_ && std::ranges::any_of(layer.block.cells, is_turned)) files.note(hexagonal_tile_turns);
    for (TileCell& cell : layer.block.cells) cell = cell_meant_by(cell);
    layers.push_back(std::move(layer));
  }
}

}  // namespace fxreel
