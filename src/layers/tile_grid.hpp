#pragma once

#include <string_view>

#include "base/geometry.hpp"

namespace fxreel {

/// The last four are staggered or hexagonal: the rows or columns that they name are shifted by half a cell.
enum class TileLayout { orthogonal, isometric, odd_rows, even_rows, odd_columns, even_columns };
constexpr std::string_view names_of(TileLayout) {
  return "orthogonal isometric odd_rows even_rows odd_columns even_columns";
}

enum class TileOrder { right_down, right_up, left_down, left_up };
constexpr std::string_view names_of(TileOrder) { return "right_down right_up left_down left_up"; }

/// Where the cells of a tile map lie. As in map editors, y is down here.
struct TileGrid {
  Vec2 cell{32, 32};
  TileLayout layout = TileLayout::orthogonal;
  double hexagon_side = 0;
  Vec2 skew;  // of an orthogonal one: to the right for each row, and down for each column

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
    // A skewed cell's box starts at the cell's bottom left corner.
    return Vec2{column * cell.x, row * cell.y} + Vec2{row + 1.0, column + 0.0} * skew;
  }
  Rect box_of(int column, int row) const { return Rect{{}, cell}.moved(corner_of(column, row)); }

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

  /// Calls `visit(column, row)` for each cell of a block, a line of the picture at a time.
  template <class Visitor>
  void visit_in_order(TileOrder order, int columns, int rows, const Visitor& visit) const {
    const bool upward = order == TileOrder::right_up || order == TileOrder::left_up;
    const bool leftward = order == TileOrder::left_down || order == TileOrder::left_up;
    const auto along = [](int low, int high, bool backwards, const auto& take) {
      for (int i = low; i <= high; ++i) take(backwards ? high - (i - low) : i);
    };
    if (layout == TileLayout::isometric) {
      return along(0, columns + rows - 2, upward, [&](int line) {
        along(std::max(0, line - rows + 1), std::min(line, columns - 1), leftward,
              [&](int column) { visit(column, line - column); });
      });
    }
    // A shifted column stands lower, and so in front.
    along(0, rows - 1, upward, [&](int row) {
      along(0, shifts_columns() ? 1 : 0, false, [&](int lower) {
        along(0, columns - 1, leftward, [&](int column) {
          if (!shifts_columns() || is_shifted(column) == (lower == 1)) visit(column, row);
        });
      });
    });
  }
};

}  // namespace fxreel
