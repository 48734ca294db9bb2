#pragma once

#include "draw/painter.hpp"
#include "layers/tile_grid.hpp"
#include "layers/tileset.hpp"

namespace fxreel {

/// Gathers tiles into one draw for each run of the same tileset. Their edges are hard, and neighbours share
/// their corners exactly, so nothing shows between them.
class TileBatch {
 public:
  /// `pose` takes the grid's own space, where y is down.
  TileBatch(const TileGrid& grid, const Transform& pose, Color tint, Painter& painter)
      : grid_(grid), pose_(pose), tint_(tint), painter_(painter) {}

  /// Draws the tile whose top left is at `texel` in a tileset's image.
  void add(const PlacedTile& tile, const Tileset& tileset, Vec2 texel);
  /// A muted colour for each number, which shows a level's shape where its art is missing.
  void add_stand_in(std::uint32_t number, const Rect& cell_box);
  void flush();

 private:
  void add_quad(const std::array<Vec2, 4>& corners, const std::array<Vec2, 4>& image_corners,
                const Tileset* tileset, Vec2 texel, Color color);

  const TileGrid& grid_;
  Transform pose_;
  Color tint_;
  Painter& painter_;
  const Tileset* tileset_ = nullptr;  // of the triangles so far; null for stand-ins
  Triangles triangles_;
};

}  // namespace fxreel
