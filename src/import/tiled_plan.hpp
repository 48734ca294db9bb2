#pragma once

#include "base/limits.hpp"
#include "import/tiled_cells.hpp"
#include "import/tiled_files.hpp"
#include "layers/tile_grid.hpp"

namespace fxreel {

/// One of a map's layers, with what its groups pass down to it.
struct MapLayer {
  const Value* keys = nullptr;
  Vec2 offset;
  double opacity = 1;  // 0 if it is hidden
  Color tint = Color::white();
  CellBlock block;
};

/// A map's geometry and its layers in a flat list. Places are in the grid's space, where y is down.
/// It refers into the map. Throws `InvalidInput`.
class MapPlan {
 public:
  MapPlan(const Value& map, TiledFiles& files);

  /// The positions and outlines of objects are measured along the axes of an isometric grid.
  Vec2 from_object_space(Vec2 point) const;
  Vec2 on_canvas(Vec2 point) const { return {point.x - frame.min.x, frame.max.y - point.y}; }

  TileGrid grid;
  std::vector<MapLayer> layers;
  Rect frame;
  Vec2 image_origin;  // that the offsets of image layers are measured from

 private:
  void add_layers(const Value& owner, const MapLayer& inherited, TiledFiles& files);

  Vec2 cells_;
  bool hexagonal_;
  std::size_t cells_left_ = limits::tile_cells;
};

}  // namespace fxreel
