#include "import/tiled/tiled_tilesets.hpp"

#include <fmt/format.h>

#include <utility>

#include "assets/assets.hpp"
#include "base/names.hpp"
#include "import/formats/fields.hpp"
#include "layers/tile_rows.hpp"

namespace fxreel {
namespace {

constexpr std::string_view stand_ins = "flat colours stand in for its tiles";
constexpr Bounds tile_numbers{0, TileCell::highest_number};
/// In all of a map's layers. Each tile object has its own copy of its animation.
constexpr std::size_t most_animation_frames = 1'000'000;

constexpr Correction tile_animations{"tile-animations"};
constexpr Correction tiles_fitted{"tiles-fitted"};
constexpr Correction keyed_tile_lists{"tiled-keyed-tile-lists"};
constexpr Correction template_tilesets{"tiled-template-tilesets"};

Value animation_of(std::span<const Value> frames, std::uint32_t first, std::uint32_t number) {
  constexpr double milliseconds = 1000;
  Value::List list;
  for (const Value& frame : frames) {
    list.push_back(located(
        Value::Object{{"tile", first + std::floor(number_at(frame, "tileid", 0, tile_numbers))},
                      {"duration",
                       number_at(frame, "duration", 0, {0, limits::seconds * milliseconds}) / milliseconds}},
        frame.where));
  }
  return Value::Object{{"tile", number}, {"frames", std::move(list)}};
}

std::optional<Vec2> diamond_of(const Value& tileset) {
  const Value* grid = tileset.find("grid");
  if (grid == nullptr || word_at(*grid, "orientation") != "isometric") return std::nullopt;
  const Bounds side{1, limits::coordinate};
  return Vec2{number_at(*grid, "width", 1, side), number_at(*grid, "height", 1, side)};
}

}  // namespace

MapTilesets::MapTilesets(const Value& map, TiledFiles& files)
    : files_(files), where_(map.where), cell_(vector_at(map, "tilewidth", "tileheight")) {
  for (const Value& entry : list_at(map, "tilesets")) {
    const auto first = static_cast<std::uint32_t>(number_at(entry, "firstgid", 1, {1, tile_numbers.max}));
    sheets_[first] = {.keys = Value::Object{{"first", first}}};
    if (entry.text_at("source").empty()) {
      add(entry, first);
    } else {
      add_file(*entry.find("source"), first);
    }
  }
}

void MapTilesets::add_file(const Value& name, std::uint32_t first) {
  firsts_[canonical_name(path_named_by(name))] = first;
  if (const std::optional<Value> tileset = files_.document(name, stand_ins)) add(*tileset, first);
}

void MapTilesets::add(const Value& tileset, std::uint32_t first) {
  if (!tileset.text_at("image").empty()) {
    Value keys = Value::Object{{"tile_size", written(vector_at(tileset, "tilewidth", "tileheight", cell_))}};
    for (const std::string_view key : {"margin", "spacing", "columns"}) {
      if (const double number = number_at(tileset, key); number > 0) keys.set(key, number);
    }
    add_sheet(tileset, tileset, first, std::move(keys));
    check_image(sheets_[first]);
  }
  const auto number_of = [first](const Value& tile) {
    return first + static_cast<std::uint32_t>(number_at(tile, "id", 0, tile_numbers));
  };
  const Value* tiles = tileset.find("tiles");
  if (tiles == nullptr || tiles->object() == nullptr) {
    for (const Value& tile : list_at(tileset, "tiles")) add_tile(tile, tileset, first, number_of(tile));
    return;
  }
  // Before Tiled 1.2, JSON had each tile under its id.
  for (const Member& tile : *tiles->object()) {
    if (tile.value.find("image") != nullptr) files_.note(keyed_tile_lists);
    add_tile(tile.value, tileset, first, number_of(located(Value::Object{{"id", tile.key}}, tile.where)));
  }
}

void MapTilesets::add_tile(const Value& tile, const Value& tileset, std::uint32_t first,
                           std::uint32_t number) {
  if (const std::span<const Value> frames = list_at(tile, "animation"); !frames.empty())
    animations_[number] = animation_of(frames, first, number);
  if (const Value* group = tile.find("objectgroup")) collisions_[number] = {*group, diamond_of(tileset)};
  if (tile.text_at("image").empty()) return;
  Value keys = Value::Object{};
  if (const Vec2 part = vector_at(tile, "width", "height"); part != Vec2{})
    keys.set("tile_size", written(part));
  if (const Vec2 corner = vector_at(tile, "x", "y"); corner != Vec2{}) keys.set("margin", written(corner));
  add_sheet(tile, tileset, number, std::move(keys));
}

void MapTilesets::add_sheet(const Value& owner, const Value& tileset, std::uint32_t first, Value keys) {
  Value all = Value::Object{{"first", first}, {"image", *owner.find("image")}};
  TileStance stance;
  if (const std::span<const Value> size = list_at(keys, "tile_size"); !size.empty())
    stance.size = {*size[0].number(), *size[1].number()};
  if (const Value* offset = tileset.find("tileoffset")) {
    stance.offset = vector_at(*offset, "x", "y") * Vec2{1, -1};
    keys.set("offset", written(stance.offset));
  }
  const bool keeps_proportions = word_at(tileset, "fillmode") == "preserve-aspect-fit";
  if (word_at(tileset, "tilerendersize") == "grid")
    stance.fit = keeps_proportions ? TileFit::contain : TileFit::stretch;
  if (const std::optional<Color> key_color = tiled_color_at(owner, "transparentcolor"))
    keys.set("key_color", to_short_hex(*key_color));
  overlay(all, keys);
  sheets_[first] = {.keys = located(std::move(all), owner.where),
                    .stance = stance,
                    .keeps_proportions = keeps_proportions,
                    .alignment = word_at(tileset, "objectalignment")};
}

void MapTilesets::check_image(Sheet& sheet) {
  if (std::exchange(sheet.checked, true) || !sheet.has_image()) return;
  const std::optional<Vec2> pixels = files_.image_size(*sheet.keys.find("image"), stand_ins);
  if (!pixels) {
    sheet.keys = Value::Object{{"first", *sheet.keys.find("first")}};
    return;
  }
  if (sheet.keys.find("tile_size") != nullptr) return;
  sheet.keys.set("tile_size", written(*pixels));
  sheet.stance.size = *pixels;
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

const MapTilesets::Collision* MapTilesets::collision_of(std::uint32_t number) const {
  const auto found = collisions_.find(number);
  return found != collisions_.end() ? &found->second : nullptr;
}

void MapTilesets::equip(Value& layer, std::set<std::uint32_t> numbers, std::optional<TileFit> fit) {
  Value::List animations;
  for (const std::uint32_t number : numbers) {
    if (const auto found = animations_.find(number); found != animations_.end())
      animations.push_back(found->second);
  }
  for (const Value& animation : animations) {
    frames_given_ += list_at(animation, "frames").size();
    if (frames_given_ > most_animation_frames)
      refuse_at(layer.where,
                fmt::format(
                    "the map's layers and objects have more than {} frames of animation, which is the limit",
                    most_animation_frames));
    for (const Value& frame : list_at(animation, "frames"))
      numbers.insert(static_cast<std::uint32_t>(*frame.find("tile")->number()));
  }
  Value::List sheets;
  const Sheet* last = &none_;
  for (const std::uint32_t number : numbers) {
    const Sheet& sheet = sheet_of(number);
    if (&sheet == std::exchange(last, &sheet)) continue;
    Value& keys = sheets.emplace_back(sheet.keys);
    const TileFit own_fit = fit.value_or(sheet.stance.size == cell_ ? TileFit::none : sheet.stance.fit);
    if (own_fit == TileFit::none || !sheet.has_image()) continue;
    keys.set("fit", name_of(own_fit));
    files_.note(tiles_fitted);
  }
  layer.set("tilesets", std::move(sheets));
  if (animations.empty()) return;
  layer.set("animations", std::move(animations));
  files_.note(tile_animations);
}

std::uint32_t MapTilesets::first_of(const Value& file_name) {
  const auto found = firsts_.find(canonical_name(path_named_by(file_name)));
  if (found != firsts_.end()) return found->second;
  constexpr std::uint32_t room = 1'000'000;  // for the tiles of the set before it
  const std::uint32_t first = (sheets_.empty() ? 0 : sheets_.rbegin()->first) + room;
  if (first > TileCell::highest_number - room)
    refuse_at(file_name.where, "no tile numbers are left for this tileset; add it to the map");
  sheets_[first] = {.keys = Value::Object{{"first", first}}};
  add_file(file_name, first);
  files_.note(template_tilesets);
  return first;
}

}  // namespace fxreel
