#include "draw/tile_sides.hpp"

namespace fxreel {
namespace {

constexpr double slack = 1e-7;  // points or tiles

/// One tile's way to its neighbour.
struct Heading {
  int columns = 0;
  int rows = 0;
};

struct Side {
  Vec3 from;
  Vec3 to;
};

Side side_of(const Mesh& mesh, int column, int row, Heading heading) {
  const Mesh::Span across = mesh.across().tiles[static_cast<std::size_t>(column)];
  const Mesh::Span up = mesh.up().tiles[static_cast<std::size_t>(row)];
  return {mesh.point(heading.columns > 0 ? across.last : across.first, heading.rows > 0 ? up.last : up.first)
              .position,
          mesh.point(heading.columns < 0 ? across.first : across.last, heading.rows < 0 ? up.first : up.last)
              .position};
}

/// The line of the grid at rest that a side lies along, as it does when tiles slide or swap places.
std::optional<double> line_under(const Mesh& mesh, const Side& side, Heading heading) {
  const Vec2 tiles = mesh.layout().tiles.as_vector();
  const Vec2 measure =
      heading.columns != 0 ? Vec2{tiles.x / mesh.size().x, 0} : Vec2{0, tiles.y / mesh.size().y};
  const double line = std::round(dot(side.from.xy(), measure));
  const auto is_on = [&](Vec3 end) {
    return std::abs(dot(end.xy(), measure) - line) + std::abs(end.z) < slack;
  };
  return is_on(side.from) && is_on(side.to) ? std::optional(line) : std::nullopt;
}

bool is_free(const Mesh& mesh, int column, int row, Heading heading) {
  const Cells tiles = mesh.layout().tiles;
  const Side own = side_of(mesh, column, row, heading);
  column += heading.columns;
  row += heading.rows;
  if (column >= 0 && column < tiles.columns && row >= 0 && row < tiles.rows) {
    if (mesh.is_hidden(column, row)) return true;
    const Side facing = side_of(mesh, column, row, {-heading.columns, -heading.rows});
    if (length(own.from - facing.from) + length(own.to - facing.to) < slack) return false;
    if (!line_under(mesh, facing, heading)) return true;
  }
  const std::optional<double> line = line_under(mesh, own, heading);
  return !line || *line <= 0 || *line >= (heading.columns != 0 ? tiles.columns : tiles.rows);
}

}  // namespace

FreeSides free_sides(const Mesh& mesh, int column, int row) {
  if (mesh.layout().border != Border::transparent) return {};  // it is cut to its outline instead
  return {is_free(mesh, column, row, {-1, 0}), is_free(mesh, column, row, {1, 0}),
          is_free(mesh, column, row, {0, -1}), is_free(mesh, column, row, {0, 1})};
}

}  // namespace fxreel
