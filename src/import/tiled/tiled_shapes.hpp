#pragma once

#include <functional>

#include "import/tiled/shape_union.hpp"
#include "import/tiled/tiled_objects.hpp"

namespace fxreel {

/// Makes surfaces of the collision shapes that tiles have in their tilesets, a layer at a time.
class TileShapes {
 public:
  TileShapes(TiledFiles& files, MapTilesets& tilesets, ObjectTemplates& templates)
      : files_(files), tilesets_(tilesets), templates_(templates) {}

  /// Adds those of a tile in its cell. `to_surface` takes the cell's space to that of the surfaces, and `fit`
  /// replaces its tileset's.
  void add(TileCell cell, std::optional<TileFit> fit, const Rect& cell_box,
           const std::function<Vec2(Vec2)>& to_surface);
  /// The `surface` layers for all that was added since the last call: one for solids and one for lines.
  Value::List take_surfaces(const std::string& layer_name, const Location& where);

 private:
  /// In fractions of the tile.
  const std::vector<ObjectOutline>& outlines_of(std::uint32_t number, Vec2 size);

  TiledFiles& files_;
  MapTilesets& tilesets_;
  ObjectTemplates& templates_;
  std::map<std::uint32_t, std::vector<ObjectOutline>> outlines_;
  ShapeUnion shapes_;
  std::size_t corners_left_ = limits::surface_corners;  // for the whole map
  bool past_a_limit_ = false;
};

}  // namespace fxreel
