#include "draw/mesh.hpp"

#include <span>

namespace fxreel {
namespace {

/// How far beyond the side each line of an apron lies, nearest first.
std::vector<double> apron_lines(double cell, double width) {
  std::vector<double> lines;
  if (width < 1e-9) return lines;
  while (cell < width) {
    lines.push_back(cell);
    cell *= 2;
  }
  lines.push_back(width);
  return lines;
}

Mesh::Axis axis_for(int cells, int tiles, double from, double to) {
  const int per_tile = std::max(1, (cells + tiles / 2) / tiles);
  const double all = per_tile * tiles;
  Mesh::Axis axis;
  for (const double beyond : apron_lines(1 / all, -from)) axis.lines.insert(axis.lines.begin(), -beyond);
  for (int tile = 0; tile < tiles; ++tile) {
    const std::size_t first = axis.lines.size();
    for (int line = 0; line <= per_tile; ++line) axis.lines.push_back((tile * per_tile + line) / all);
    axis.tiles_proper.push_back({first, axis.lines.size() - 1});
  }
  for (const double beyond : apron_lines(1 / all, to - 1)) axis.lines.push_back(1 + beyond);
  axis.tiles = axis.tiles_proper;
  axis.tiles.front().first = 0;
  axis.tiles.back().last = axis.lines.size() - 1;
  return axis;
}

double through(const Mesh::Axis& axis, Mesh::Span span, std::size_t line) {
  const double first = axis.lines[span.first];
  return std::clamp((axis.lines[line] - first) / (axis.lines[span.last] - first), 0.0, 1.0);
}

}  // namespace

std::optional<MeshLayout> MeshLayout::shared_with(const MeshLayout& other) const {
  if (tiles != other.tiles && tiles != Cells() && other.tiles != Cells()) return std::nullopt;
  const MeshLayout both{
      {std::max(cells.columns, other.cells.columns), std::max(cells.rows, other.cells.rows)},
      tiles == Cells() ? other.tiles : tiles,
      border == Border::transparent ? other.border : border,
      uncovers || other.uncovers};
  if (both.uncovers && both.border != Border::transparent) return std::nullopt;
  return both;
}

Mesh::Mesh(Vec2 size, const MeshLayout& layout, const Rect& reach)
    : size_(size),
      layout_(layout),
      across_(axis_for(layout.cells.columns, layout.tiles.columns, reach.min.x, reach.max.x)),
      up_(axis_for(layout.cells.rows, layout.tiles.rows, reach.min.y, reach.max.y)),
      hidden_(static_cast<std::size_t>(layout.tiles.count())) {
  points_.reserve(across_.lines.size() * up_.lines.size());
  for (const double y : up_.lines) {
    for (const double x : across_.lines) points_.push_back({at_depth(Vec2{x, y} * size)});
  }
}

void Mesh::move_points(const PointMotion& motion) {
  for (std::size_t j = 0; j < up_.lines.size(); ++j) {
    for (std::size_t i = 0; i < across_.lines.size(); ++i)
      points_[index(i, j)] = motion(point(i, j), rest(i, j));
  }
}

void Mesh::move_tiles(const TileMotion& motion) {
  for (std::size_t row = 0; row < up_.tiles.size(); ++row) {
    for (std::size_t column = 0; column < across_.tiles.size(); ++column) {
      Tile tile{static_cast<int>(column), static_cast<int>(row)};
      const std::size_t number = tile_number(tile.column, tile.row);
      tile.number = static_cast<int>(number);
      tile.corner = point(across_.tiles_proper[column].first, up_.tiles_proper[row].first).position;
      const TileMove move = motion(tile);
      if (move.hidden) hidden_[number] = true;
      if (!hidden_[number]) move_tile(column, row, move);
    }
  }
}

void Mesh::move_tile(std::size_t column, std::size_t row, const TileMove& move) {
  const Span columns = across_.tiles_proper[column];
  const Span rows = up_.tiles_proper[row];
  const Vec2 center =
      mix(point(columns.first, rows.first).position, point(columns.last, rows.last).position, 0.5).xy();
  const std::array<Vec3, 4>& corners = move.corner_offsets;
  for (std::size_t j = up_.tiles[row].first; j <= up_.tiles[row].last; ++j) {
    const Vec3 left = mix(corners[0], corners[3], through(up_, rows, j));
    const Vec3 right = mix(corners[1], corners[2], through(up_, rows, j));
    for (std::size_t i = across_.tiles[column].first; i <= across_.tiles[column].last; ++i) {
      Vec3& position = points_[index(i, j)].position;
      // As a sum of changes, so that a tile that stays is not touched by rounding.
      position = position + at_depth((position.xy() - center) * (move.scale - Vec2{1, 1})) + move.offset +
                 mix(left, right, through(across_, columns, i));
    }
  }
}

void Mesh::close_gaps(double gap) {
  // Tiles so small that they are all gap must still be able to shrink.
  gap = std::min({gap, size_.x / layout_.tiles.columns / 8, size_.y / layout_.tiles.rows / 8});
  const auto join = [&](std::size_t fixed, std::size_t loose) {
    const Vec3 apart = points_[loose].position - points_[fixed].position;
    if (dot(apart, apart) < gap * gap) points_[loose].position = points_[fixed].position;
  };
  for (std::size_t j = 0; j < up_.lines.size(); ++j) {
    for (const Span& tile : std::span(across_.tiles).subspan(1))
      join(index(tile.first - 1, j), index(tile.first, j));
  }
  for (const Span& tile : std::span(up_.tiles).subspan(1)) {
    for (std::size_t i = 0; i < across_.lines.size(); ++i)
      join(index(i, tile.first - 1), index(i, tile.first));
  }
}

Vec2 Mesh::source(std::size_t i, std::size_t j) const {
  const Vec2 own = fraction(i, j);
  if (layout_.border == Border::transparent) return own;
  const Vec2 edge{std::clamp(own.x, 0.0, 1.0), std::clamp(own.y, 0.0, 1.0)};
  return layout_.border == Border::clamp ? edge : edge + (edge - own);
}

bool Mesh::is_at_rest() const {
  for (std::size_t j = 0; j < up_.lines.size(); ++j) {
    for (std::size_t i = 0; i < across_.lines.size(); ++i) {
      if (has_moved(i, j)) return false;
    }
  }
  return std::find(hidden_.begin(), hidden_.end(), true) == hidden_.end();
}

}  // namespace fxreel
