#pragma once

#include <string_view>

#include "base/geometry.hpp"

namespace fxreel {

/// The last four are staggered or hexagonal: the rows or columns that they name are shifted by half a cell.
enum class TileLayout { orthogonal, isometric, odd_rows, even_rows, odd_columns, even_columns };
constexpr std::string_view names_of(TileLayout) {
  return "orthogonal isometric odd_rows even_rows odd_columns even_columns";
}

/// Where the cells of a tile map lie. As in map editors, y is down here.
struct TileGrid {
  Vec2 cell{32, 32};
  TileLayout layout = TileLayout::orthogonal;
  double hexagon_side = 0;

  bool shifts_rows() const { return layout == TileLayout::odd_rows || layout == TileLayout::even_rows; }
  bool shifts_columns() const {
    return layout == TileLayout::odd_columns || layout == TileLayout::even_columns;
  }
  bool is_shifted(int row_or_column) const {
    return (row_or_column % 2 != 0) == (layout == TileLayout::odd_rows || layout == TileLayout::odd_columns);
  }

  /// The top left of the box around a cell. An isometric grid has its top corner at the origin.
  Vec2 corner_of(int column, int row) const {
    if (layout == TileLayout::isometric) return Vec2{column - row - 1.0, column + row + 0.0} * cell * 0.5;
    if (shifts_rows())
      return {(column + (is_shifted(row) ? 0.5 : 0)) * cell.x, row * (cell.y + hexagon_side) / 2};
    if (shifts_columns())
      return {column * (cell.x + hexagon_side) / 2, (row + (is_shifted(column) ? 0.5 : 0)) * cell.y};
    return {column * cell.x, row * cell.y};
  }

  /// Around the cells of a block that starts at an even column and row.
  Rect bounds_of(int left, int top, int columns, int rows) const {
    Rect bounds = Rect::nothing();
    for (const int column : {0, 1, columns - 1}) {
      for (const int row : {0, 1, rows - 1}) {
        const Vec2 corner = corner_of(left + std::max(std::min(column, columns - 1), 0),
                                      top + std::max(std::min(row, rows - 1), 0));
        bounds.include(Rect{corner, corner + cell});
      }
    }
    return bounds;
  }
};

}  // namespace fxreel
