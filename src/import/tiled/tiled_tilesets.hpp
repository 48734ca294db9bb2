#pragma once

#include <map>

#include "import/tiled/tiled_files.hpp"
#include "layers/placed_tile.hpp"

namespace fxreel {

/// A map's tilesets, with those in other files read. Throws `InvalidInput`.
class MapTilesets {
 public:
  /// One image: a sheet of tiles, or one tile of a collection.
  struct Sheet {
    Value keys;         // as a `tiles` layer takes them
    TileStance stance;  // its size is zero while that is unknown
    bool keeps_proportions = false;
    std::string alignment;  // of objects, in Tiled's words
    bool checked = false;

    bool has_image() const { return keys.find("image") != nullptr; }
  };

  /// A tile's collision shapes.
  struct Collision {
    Value group;
    std::optional<Vec2> diamond;  // the cell of its tileset's grid, if that is isometric
  };

  MapTilesets(const Value& map, TiledFiles& files);

  const Sheet& sheet_of(std::uint32_t number);
  /// Null if it has none.
  const Collision* collision_of(std::uint32_t number) const;
  /// Sets the `tilesets` and `animations` that a layer with these tiles needs. `fit` replaces their own.
  void equip(Value& layer, std::set<std::uint32_t> numbers, std::optional<TileFit> fit = std::nullopt);
  /// The number of the first tile of the set that is kept in a file. One that the map lacks is added.
  std::uint32_t first_of(const Value& file_name);

 private:
  void add_file(const Value& name, std::uint32_t first);
  void add(const Value& tileset, std::uint32_t first);
  void add_tile(const Value& tile, const Value& tileset, std::uint32_t first, std::uint32_t number);
  /// `owner` is the tileset, or a tile in it.
  void add_sheet(const Value& owner, const Value& tileset, std::uint32_t first, Value keys);
  void check_image(Sheet& sheet);

  TiledFiles& files_;
  Location where_;
  Vec2 cell_;
  std::map<std::uint32_t, Sheet> sheets_;  // by their first tile
  std::map<std::filesystem::path, std::uint32_t> firsts_;
  std::map<std::uint32_t, Value> animations_;  // as a `tiles` layer takes them
  std::map<std::uint32_t, Collision> collisions_;
  std::size_t frames_given_ = 0;  // to all layers
  Sheet none_;
};

}  // namespace fxreel
