#pragma once

#include <string_view>

#include "base/geometry.hpp"
#include "layers/tile_rows.hpp"

namespace fxreel {

enum class TileFit { none, stretch, contain };
constexpr std::string_view names_of(TileFit) { return "none stretch contain"; }

/// How the tiles of one image stand in their cells.
struct TileStance {
  Vec2 size;    // in pixels
  Vec2 offset;  // with y up
  TileFit fit = TileFit::none;

  bool has_size() const { return size.x > 0 && size.y > 0; }
};

/// Where one tile lies, in a grid's space, where y is down. Its picture and its collision shapes share this.
class PlacedTile {
 public:
  /// `cell_box` is the box around its cell.
  PlacedTile(TileCell cell, const TileStance& stance, const Rect& cell_box);

  std::array<Vec2, 4> corners() const;
  /// The fraction of the tile's image that each of those shows.
  std::array<Vec2, 4> image_corners() const;
  /// Where a fraction of the tile's image lies.
  Vec2 place_of(Vec2 in_image) const;

 private:
  Vec2 turned(Vec2 point) const;
  Vec2 mirrored(Vec2 fraction) const;
  Vec2 swapped(Vec2 fraction) const;

  TileCell cell_;
  Rect box_;  // before it is turned
};

}  // namespace fxreel
