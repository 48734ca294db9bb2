#pragma once

#include "import/tiled/tiled_tilesets.hpp"
#include "layers/tile_grid.hpp"

namespace fxreel {

/// An object's shape from its own position, before it is turned, with y down.
struct ObjectOutline {
  std::vector<Vec2> points;  // fewer than two for a point
  bool closed = true;
};

ObjectOutline outline_of(const Value& object);

/// The positions and outlines of objects are measured along the axes of an isometric or skewed grid.
Vec2 from_object_space(Vec2 point, const TileGrid& grid);
/// With y down.
Vec2 turned_clockwise(Vec2 arm, Degrees angle);

/// The objects of a layer, each laid over its template.
class ObjectTemplates {
 public:
  ObjectTemplates(TiledFiles& files, MapTilesets& tilesets) : files_(files), tilesets_(tilesets) {}

  std::vector<Value> objects_in(const Value& layer);

 private:
  Value read(const Value& name);

  TiledFiles& files_;
  MapTilesets& tilesets_;
  std::map<std::string, Value> known_;
};

}  // namespace fxreel
