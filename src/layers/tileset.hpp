#pragma once

#include "draw/paint.hpp"
#include "layers/nameless_image.hpp"
#include "layers/placed_tile.hpp"

namespace fxreel {

/// An image that is cut into tiles, which are numbered row by row from its top left.
struct Tileset {
  int first = 1;
  NamelessImage image;
  std::optional<Vec2> tile_size;
  Vec2 margin;
  double spacing = 0;
  std::optional<int> columns;
  Vec2 offset;
  TileFit fit = TileFit::none;
  std::optional<Color> key_color;

  void describe(Table& table);

  TileStance stance(Vec2 cell) const { return {tile_size.value_or(cell), offset, fit}; }
  /// The top left of a tile in the image; nothing if it lies outside. These two need an image.
  std::optional<Vec2> texel_of(std::uint32_t number, Vec2 size) const;
  /// For quads whose (u, v) runs over a tile and whose (s, t) is its top left in the image.
  Paint paint(Vec2 cell, double pixels_per_point) const;
};

}  // namespace fxreel
