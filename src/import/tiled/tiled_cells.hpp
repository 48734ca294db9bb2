#pragma once

#include <set>

#include "layers/tile_rows.hpp"

namespace fxreel {

/// The smallest block that holds a layer's tiles and starts at an even column and row, so that a staggered
/// grid keeps its pattern.
struct CellBlock {
  int left = 0;
  int top = 0;
  int columns = 0;
  int rows = 0;
  std::vector<TileCell> cells;

  std::set<std::uint32_t> numbers() const;
  /// As a `tiles` layer takes them, with the columns lined up.
  Value::List written_rows() const;
};

/// Decodes a tile layer in any of Tiled's encodings, whole or in chunks. `cells_left` is how many more the
/// map may have. Throws `InvalidInput`.
CellBlock cells_of(const Value& layer, Vec2 map_cells, std::size_t& cells_left);

/// Throws `InvalidInput` unless it is a whole number of 32 bits.
TileCell cell_from(const Value& number);

}  // namespace fxreel
