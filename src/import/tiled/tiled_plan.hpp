#pragma once

#include "base/limits.hpp"
#include "draw/blend.hpp"
#include "import/tiled/tiled_cells.hpp"
#include "import/tiled/tiled_files.hpp"
#include "layers/tile_grid.hpp"

namespace fxreel {

/// One of a map's layers, with what its groups pass down to it.
struct MapLayer {
  const Value* keys = nullptr;
  Vec2 offset;
  double opacity = 1;  // 0 if it is hidden
  Color tint = Color::white();
  Vec2 parallax{1, 1};
  BlendMode blend = BlendMode::normal;  // its own, as in Tiled
  CellBlock block;

  bool has_parallax() const { return parallax != Vec2{1, 1}; }
};

/// A map's geometry and its layers in a flat list. Places are in the grid's space, where y is down.
/// It refers into the map. Throws `InvalidInput`.
class MapPlan {
 public:
  MapPlan(const Value& map, TiledFiles& files);

  /// Two of the bits that Tiled writes mean one thing on a hexagonal map and another elsewhere.
  TileCell cell_meant_by(TileCell written) const;
  Vec2 on_canvas(Vec2 point) const { return {point.x - frame.min.x, frame.max.y - point.y}; }

  TileGrid grid;
  std::vector<MapLayer> layers;
  Rect frame;
  Vec2 origin;  // of Tiled's own view, which image layers and parallax are measured from
  Vec2 parallax_origin;

 private:
  void add_layers(const Value& owner, const MapLayer& inherited, TiledFiles& files);

  Vec2 cells_;
  bool hexagonal_;
  std::size_t cells_left_ = limits::tile_cells;
};

}  // namespace fxreel
