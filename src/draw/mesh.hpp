#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "base/color.hpp"
#include "base/geometry.hpp"

namespace fxreel {

struct Cells {
  int columns = 1;
  int rows = 1;

  constexpr int count() const { return columns * rows; }
  constexpr Vec2 as_vector() const { return {static_cast<double>(columns), static_cast<double>(rows)}; }
  bool operator==(const Cells&) const = default;
};

/// What shows where a mesh's border moves in. With any but the first, the picture keeps its outline.
enum class Border { transparent, clamp, mirror };
constexpr std::string_view names_of(Border) { return "transparent clamp mirror"; }

/// What an effect needs of a mesh.
struct MeshLayout {
  Cells cells;  // that bend, over the whole mesh
  Cells tiles;  // that come apart
  Border border = Border::transparent;
  bool uncovers = false;  // it is meant to show what is behind, which a filled border would hide

  /// One that serves both, if there is one.
  std::optional<MeshLayout> shared_with(const MeshLayout& other) const;
};

struct MeshPoint {
  Vec3 position;  // points from the mesh's bottom left
  double shade = 1;
  bool operator==(const MeshPoint&) const = default;
};

struct Tile {
  int column = 0;
  int row = 0;
  int number = 0;  // column by column from the bottom left
  Vec3 corner;     // where its bottom left is now
};

struct TileMove {
  Vec3 offset;
  Vec2 scale{1, 1};                    // about its centre
  std::array<Vec3, 4> corner_offsets;  // counter-clockwise from the bottom left
  bool hidden = false;
};

/// From a point as earlier effects have left it, and its place at rest, to where it goes.
using PointMotion = std::function<MeshPoint(MeshPoint point, Vec2 rest)>;
using TileMotion = std::function<TileMove(const Tile& tile)>;

/// A lattice of points over a picture, cut into tiles. Where two tiles meet, each has its own line of points.
class Mesh {
 public:
  /// A range of lines; both ends belong to it.
  struct Span {
    std::size_t first = 0;
    std::size_t last = 0;
  };

  struct Axis {
    std::vector<double> lines;       // fractions of the side
    std::vector<Span> tiles;         // the outer ones take in the apron
    std::vector<Span> tiles_proper;  // without it
  };

  /// Where `reach` goes beyond 0..1, the mesh gets an apron of cells that double in width.
  Mesh(Vec2 size, const MeshLayout& layout, const Rect& reach = {{0, 0}, {1, 1}});

  void move_points(const PointMotion& motion);
  void move_tiles(const TileMotion& motion);
  /// Joins neighbouring tiles where they are less than `gap` points apart.
  void close_gaps(double gap);

  Vec2 size() const { return size_; }
  const MeshLayout& layout() const { return layout_; }
  const Axis& across() const { return across_; }
  const Axis& up() const { return up_; }
  const MeshPoint& point(std::size_t i, std::size_t j) const { return points_[index(i, j)]; }
  Vec2 fraction(std::size_t i, std::size_t j) const { return {across_.lines[i], up_.lines[j]}; }
  /// The fraction of the picture that a point carries, which differs from its own in a filled border.
  Vec2 source(std::size_t i, std::size_t j) const;
  bool has_moved(std::size_t i, std::size_t j) const {
    return point(i, j) != MeshPoint{at_depth(rest(i, j))};
  }
  bool is_hidden(int column, int row) const { return hidden_[tile_number(column, row)]; }
  bool is_at_rest() const;

  /// Covers the reverse side, as far as its alpha says.
  std::optional<Color> back;

 private:
  std::size_t index(std::size_t i, std::size_t j) const { return j * across_.lines.size() + i; }
  std::size_t tile_number(int column, int row) const {
    return static_cast<std::size_t>(column) * up_.tiles.size() + static_cast<std::size_t>(row);
  }
  Vec2 rest(std::size_t i, std::size_t j) const { return fraction(i, j) * size_; }
  void move_tile(std::size_t column, std::size_t row, const TileMove& move);

  Vec2 size_;
  MeshLayout layout_;
  Axis across_;
  Axis up_;
  std::vector<MeshPoint> points_;
  std::vector<bool> hidden_;
};

}  // namespace fxreel
