#pragma once

#include <map>

#include "import/tiled_files.hpp"

namespace fxreel {

/// A map's tilesets, with those in other files read. Throws `InvalidInput`.
class MapTilesets {
 public:
  /// One image: a sheet of tiles, or one tile of a collection.
  struct Sheet {
    Value keys;             // as a `tiles` layer takes them
    Vec2 tile_size;         // zero if its image cannot be read
    std::string alignment;  // of objects, in Tiled's words
    bool checked = false;
  };

  MapTilesets(const Value& map, TiledFiles& files);

  const Sheet& sheet_of(std::uint32_t number);
  /// Those that a layer with these tiles needs.
  Value::List written_for(const std::set<std::uint32_t>& numbers);
  /// The number of the first tile of the set that is kept in a file.
  std::optional<std::uint32_t> first_of(const Value& file_name) const;

 private:
  void add(const Value& tileset, std::uint32_t first);
  /// `owner` is the tileset, or a tile in it.
  void add_sheet(const Value& owner, const Value& tileset, std::uint32_t first, Value keys);
  void check_image(Sheet& sheet);

  TiledFiles& files_;
  Location where_;
  Vec2 cell_;
  std::map<std::uint32_t, Sheet> sheets_;  // by their first tile
  std::map<std::filesystem::path, std::uint32_t> firsts_;
  Sheet none_;
};

}  // namespace fxreel
