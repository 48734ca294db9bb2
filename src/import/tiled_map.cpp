#include "import/tiled_map.hpp"

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/names.hpp"
#include "import/fields.hpp"
#include "import/tiled_objects.hpp"
#include "import/tiled_plan.hpp"

namespace fxreel {
namespace {

class MapImporter {
 public:
  MapImporter(const Value& map, const ImportContext& context)
      : map_(map),
        files_(context),
        plan_(map, files_),
        tilesets_(map, files_),
        templates_(files_, tilesets_) {}

  Value scene() {
    files_.note_if(map_, "properties", "custom properties are ignored");
    for (const MapLayer& layer : plan_.layers) add(layer);
    art_.insert(art_.end(), surfaces_.begin(), surfaces_.end());
    Value result = Value::Object{{"version", 1}, {"canvas", written(plan_.frame.size())}};
    if (const std::optional<Color> background = tiled_color_at(map_, "backgroundcolor"))
      result.set("background", to_short_hex(*background));
    result.set("layers", std::move(art_));
    return located(std::move(result), map_.where);
  }

 private:
  void add(const MapLayer& layer) {
    const std::string type = word_at(*layer.keys, "type");
    if (type == "tilelayer") return add_tiles(layer);
    if (type == "imagelayer") return add_image(layer);
    if (type == "objectgroup") return add_objects(layer);
    files_.note(layer.keys->where, fmt::format("a layer of the type {} is left out", summary(type)));
  }

  /// Tiled's names need not differ, and ours must.
  Value new_layer(std::string_view type, const Value& origin, const std::string& otherwise) {
    std::string base = origin.text_at("name");
    if (base.empty() || base == "*") base = otherwise;
    std::string name = base;
    while (!names_.insert(name).second) name = fmt::format("{}_{}", base, ++repeats_[base] + 1);
    return located(Value::Object{{"type", type}, {"name", name}}, origin.where);
  }

  void stand(Value& result, Vec2 place, std::string_view anchor) const {
    result.set("position", written(plan_.on_canvas(place)));
    if (!anchor.empty()) result.set("anchor", anchor);
  }

  static void shade(Value& result, double opacity, Color tint) {
    if (opacity != 1) result.set("opacity", without_noise(opacity));
    if (tint != Color::white()) result.set("color", to_short_hex(tint));
  }

  void add_tiles(const MapLayer& layer) {
    const CellBlock& block = layer.block;
    if (block.cells.empty())
      return files_.note(layer.keys->where, fmt::format("the layer {} is empty, and is left out",
                                                        summary(layer.keys->text_at("name"))));
    const TileGrid& grid = plan_.grid;
    Value result = new_layer("tiles", *layer.keys, "tiles");
    stand(result, layer.offset + grid.bounds_of(block.left, block.top, block.columns, block.rows).min,
          "top_left");
    shade(result, layer.opacity, layer.tint);
    result.set("cell", written(grid.cell));
    if (grid.layout != TileLayout::orthogonal) result.set("layout", name_of(grid.layout));
    if (grid.hexagon_side != 0) result.set("hexagon_side", grid.hexagon_side);
    const std::string order = replace_all(word_at(map_, "renderorder"), "-", "_");
    if (grid.layout == TileLayout::orthogonal && !order.empty() && order != "right_down")
      result.set("order", order);
    result.set("tilesets", tilesets_.written_for(block.numbers()));
    result.set("rows", block.written_rows());
    art_.push_back(std::move(result));
  }

  void add_image(const MapLayer& layer) {
    const Value& keys = *layer.keys;
    if (keys.text_at("image").empty())
      return files_.note(keys.where, "an image layer without an image is left out");
    const Value& image = *keys.find("image");
    const std::optional<Vec2> size = files_.image_size(image, "its layer is left out");
    if (!size) return;
    // Before Tiled 0.15, the offset was called x and y.
    const Vec2 corner = plan_.image_origin + layer.offset + vector_at(keys, "x", "y");
    const bool plain = !flag_at(keys, "repeatx") && !flag_at(keys, "repeaty") &&
                       keys.find("transparentcolor") == nullptr && !image.text()->starts_with("data:");
    Value result = new_layer(plain ? "image" : "tiles", keys, "image");
    stand(result, corner, "top_left");
    shade(result, layer.opacity, layer.tint);
    if (plain) {
      result.set("file", image);
    } else {
      lay_as_tiles(result, keys, {corner, corner + *size});
    }
    art_.push_back(std::move(result));
  }

  /// For an image that repeats, has a transparent colour or is embedded.
  void lay_as_tiles(Value& result, const Value& keys, const Rect& image) {
    const Vec2 size = image.size();
    const Vec2 repeats{flag_at(keys, "repeatx") ? 1.0 : 0.0, flag_at(keys, "repeaty") ? 1.0 : 0.0};
    const auto images_in = [&](Vec2 span) {
      return Vec2{std::ceil(span.x / size.x), std::ceil(span.y / size.y)} * repeats;
    };
    const Vec2 before = images_in(image.min - plan_.frame.min);
    const Vec2 count = before + images_in(plan_.frame.max - image.max) + Vec2{1, 1};
    if (count.x * count.y > limits::tile_cells)
      refuse_at(keys.where,
                fmt::format("this image repeats more than {} times, which is the limit", limits::tile_cells));
    CellBlock block{.columns = static_cast<int>(count.x), .rows = static_cast<int>(count.y)};
    block.cells.assign(PixelSize{block.columns, block.rows}.area(), TileCell{1});
    Value tileset = Value::Object{{"image", *keys.find("image")}};
    if (const std::optional<Color> key_color = tiled_color_at(keys, "transparentcolor"))
      tileset.set("key_color", to_short_hex(*key_color));
    stand(result, image.min - before * size, "top_left");
    result.set("cell", written(size));
    result.set("tilesets", Value::List{tileset});
    result.set("rows", block.written_rows());
  }

  void add_objects(const MapLayer& layer) {
    Value shapes = new_layer("group", *layer.keys, "objects");
    std::vector<std::pair<double, Value>> pictures;
    Value::List children;
    for (const Value& object : templates_.objects_in(*layer.keys)) {
      files_.note_if(object, "properties", "custom properties are ignored");
      if (object.find("gid") != nullptr) {
        pictures.emplace_back(plan_.from_object_space(vector_at(object, "x", "y")).y,
                              tile_object(object, layer));
      } else if (object.find("text") != nullptr) {
        files_.note(object.where, "text objects are left out");
      } else {
        children.push_back(shape_object(object, layer));
      }
    }
    if (word_at(*layer.keys, "draworder") != "index")
      std::stable_sort(pictures.begin(), pictures.end(),
                       [](const auto& a, const auto& b) { return a.first < b.first; });
    for (auto& picture : pictures) art_.push_back(std::move(picture.second));
    if (children.empty()) return;
    shade(shapes, layer.opacity, Color::white());
    shapes.set("children", std::move(children));
    surfaces_.push_back(std::move(shapes));
  }

  Value new_object(std::string_view type, const Value& object, const MapLayer& layer,
                   std::string_view anchor) {
    const Value* id = object.find("id");
    Value result = new_layer(type, object,
                             id != nullptr ? fmt::format("object{}", as_number(*id).value_or(0)) : "object");
    stand(result, layer.offset + plan_.from_object_space(vector_at(object, "x", "y")), anchor);
    if (const double clockwise = number_at(object, "rotation"); clockwise != 0)
      result.set("rotation", without_noise(-clockwise));
    return result;
  }

  /// A point becomes an empty group, for a nozzle or a light to ride on.
  Value shape_object(const Value& object, const MapLayer& layer) {
    const ObjectOutline outline = outline_of(object);
    Value result = new_object(outline.points.size() < 2 ? "group" : "surface", object, layer, "");
    if (outline.points.size() < 2) return result;
    Value::List path;
    for (const Vec2 point : outline.points)
      path.push_back(written(plan_.from_object_space(point) * Vec2{1, -1}));
    result.set("path", std::move(path));
    if (outline.closed) result.set("closed", true);
    if (!flag_at(object, "visible", true)) return result;
    // Wide enough to be seen when the whole map is.
    const double width =
        std::max(2.0, std::round(std::max(plan_.frame.size().x, plan_.frame.size().y) / 500));
    constexpr Color bright{0.3, 1, 0.6};
    result.set("stroke",
               Value::Object{{"color", to_short_hex(tiled_color_at(*layer.keys, "color").value_or(bright))},
                             {"width", width}});
    return result;
  }

  std::string anchor_for(const std::string& alignment) const {
    if (alignment.empty() || alignment == "unspecified")
      return plan_.grid.layout == TileLayout::isometric ? "bottom" : "bottom_left";
    return alignment == "left" || alignment == "right"
               ? alignment
               : replace_all(replace_all(alignment, "left", "_left"), "right", "_right");
  }

  Value tile_object(const Value& object, const MapLayer& layer) {
    const TileCell cell = cell_from(*object.find("gid"));
    const MapTilesets::Sheet& sheet = tilesets_.sheet_of(cell.number());
    const Vec2 natural = sheet.tile_size.x > 0 && sheet.tile_size.y > 0 ? sheet.tile_size : plan_.grid.cell;
    const Vec2 size = vector_at(object, "width", "height");
    Value result = new_object("tiles", object, layer, anchor_for(sheet.alignment));
    if (size.x > 0 && size.y > 0 && size != natural)
      result.set("scale", written({size.x / natural.x, size.y / natural.y}));
    shade(result,
          flag_at(object, "visible", true)
              ? layer.opacity * std::clamp(number_at(object, "opacity", 1), 0.0, 1.0)
              : 0,
          layer.tint);
    result.set("cell", written(natural));
    result.set("tilesets", tilesets_.written_for({cell.number()}));
    result.set("rows", Value::List{to_string(cell)});
    return result;
  }

  const Value& map_;
  TiledFiles files_;
  MapPlan plan_;
  MapTilesets tilesets_;
  ObjectTemplates templates_;
  std::set<std::string> names_;
  std::map<std::string, int> repeats_;
  Value::List art_;
  Value::List surfaces_;
};

}  // namespace

Value map_scene(const Value& map, const ImportContext& context) { return MapImporter(map, context).scene(); }

}  // namespace fxreel
