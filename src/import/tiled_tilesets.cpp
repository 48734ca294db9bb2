#include "import/tiled_tilesets.hpp"

#include <utility>

#include "assets/assets.hpp"
#include "import/fields.hpp"
#include "layers/tile_rows.hpp"

namespace fxreel {
namespace {

constexpr std::string_view stand_ins = "flat colours stand in for its tiles";
constexpr Bounds tile_numbers{0, TileCell::highest_number};

}  // namespace

MapTilesets::MapTilesets(const Value& map, TiledFiles& files)
    : files_(files), where_(map.where), cell_(vector_at(map, "tilewidth", "tileheight")) {
  for (const Value& entry : list_at(map, "tilesets")) {
    const auto first = static_cast<std::uint32_t>(number_at(entry, "firstgid", 1, {1, tile_numbers.max}));
    sheets_[first] = {.keys = Value::Object{{"first", first}}};
    if (entry.text_at("source").empty()) {
      add(entry, first);
      continue;
    }
    firsts_[canonical_name(path_named_by(*entry.find("source")))] = first;
    if (const std::optional<Value> tileset = files_.document(*entry.find("source"), stand_ins))
      add(*tileset, first);
  }
}

void MapTilesets::add(const Value& tileset, std::uint32_t first) {
  if (word_at(tileset, "tilerendersize") == "grid")
    files_.note(tileset.where, "tiles are drawn at their own size, not fitted to the grid");
  if (!tileset.text_at("image").empty()) {
    Value keys = Value::Object{{"tile_size", written(vector_at(tileset, "tilewidth", "tileheight", cell_))}};
    for (const std::string_view key : {"margin", "spacing", "columns"}) {
      if (const double number = number_at(tileset, key); number > 0) keys.set(key, number);
    }
    add_sheet(tileset, tileset, first, std::move(keys));
    check_image(sheets_[first]);
  }
  const Value* tiles = tileset.find("tiles");
  if (tiles != nullptr && tiles->object() != nullptr)
    return files_.note(tiles->where,
                       "single tiles in the form from before Tiled 1.2 are ignored; save the file again");
  for (const Value& tile : list_at(tileset, "tiles")) {
    files_.note_if(tile, "animation", "animated tiles stand still");
    files_.note_if(tile, "objectgroup",
                   "the collision shapes of tiles are ignored; only object layers become surfaces");
    if (tile.text_at("image").empty()) continue;
    Value keys = Value::Object{};
    if (const Vec2 part = vector_at(tile, "width", "height"); part != Vec2{})
      keys.set("tile_size", written(part));
    if (const Vec2 corner = vector_at(tile, "x", "y"); corner != Vec2{}) keys.set("margin", written(corner));
    add_sheet(tile, tileset, first + static_cast<std::uint32_t>(number_at(tile, "id", 0, tile_numbers)),
              std::move(keys));
  }
}

void MapTilesets::add_sheet(const Value& owner, const Value& tileset, std::uint32_t first, Value keys) {
  Value all = Value::Object{{"first", first}, {"image", *owner.find("image")}};
  if (const Value* offset = tileset.find("tileoffset"))
    keys.set("offset", written(vector_at(*offset, "x", "y") * Vec2{1, -1}));
  if (const std::optional<Color> key_color = tiled_color_at(owner, "transparentcolor"))
    keys.set("key_color", to_short_hex(*key_color));
  overlay(all, keys);
  sheets_[first] = {.keys = located(std::move(all), owner.where),
                    .alignment = word_at(tileset, "objectalignment")};
}

void MapTilesets::check_image(Sheet& sheet) {
  if (std::exchange(sheet.checked, true) || sheet.keys.find("image") == nullptr) return;
  const std::optional<Vec2> pixels = files_.image_size(*sheet.keys.find("image"), stand_ins);
  if (!pixels) {
    sheet.keys = Value::Object{{"first", *sheet.keys.find("first")}};
    return;
  }
  if (sheet.keys.find("tile_size") == nullptr) sheet.keys.set("tile_size", written(*pixels));
  const std::span<const Value> size = list_at(sheet.keys, "tile_size");
  sheet.tile_size = {*size[0].number(), *size[1].number()};
}

const MapTilesets::Sheet& MapTilesets::sheet_of(std::uint32_t number) {
  const auto after = sheets_.upper_bound(number);
  if (after == sheets_.begin()) {
    files_.note(where_, "some tiles belong to no tileset; flat colours stand in for them");
    return none_;
  }
  Sheet& sheet = std::prev(after)->second;
  check_image(sheet);
  return sheet;
}

Value::List MapTilesets::written_for(const std::set<std::uint32_t>& numbers) {
  Value::List list;
  const Sheet* last = &none_;
  for (const std::uint32_t number : numbers) {
    const Sheet& sheet = sheet_of(number);
    if (&sheet != last) list.push_back(sheet.keys);
    last = &sheet;
  }
  return list;
}

std::optional<std::uint32_t> MapTilesets::first_of(const Value& file_name) const {
  const auto found = firsts_.find(canonical_name(path_named_by(file_name)));
  return found != firsts_.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace fxreel
