#pragma once

#include "import/tiled_tilesets.hpp"

namespace fxreel {

/// An object's shape from its own position, before it is turned, with y down.
struct ObjectOutline {
  std::vector<Vec2> points;  // fewer than two for a point
  bool closed = true;
};

ObjectOutline outline_of(const Value& object);

/// The objects of a layer, each laid over its template.
class ObjectTemplates {
 public:
  ObjectTemplates(TiledFiles& files, const MapTilesets& tilesets) : files_(files), tilesets_(tilesets) {}

  std::vector<Value> objects_in(const Value& layer);

 private:
  Value read(const Value& name);

  TiledFiles& files_;
  const MapTilesets& tilesets_;
  std::map<std::string, Value> known_;
};

}  // namespace fxreel
