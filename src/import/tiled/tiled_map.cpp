#include <fmt/format.h>

#include "base/limits.hpp"
#include "base/names.hpp"
#include "import/formats/fields.hpp"
#include "import/tiled/tiled_objects.hpp"
#include "import/tiled/tiled_plan.hpp"
#include "import/tiled/tiled_shapes.hpp"
#include "import/tiled/tiled_text.hpp"
#include "world/common_keys.hpp"

namespace fxreel {
namespace {

constexpr Correction map_blend_modes{"tiled-blend-modes"};
constexpr Correction endless_map_images{"tiled-endless-images"};

class MapImporter {
 public:
  MapImporter(const Value& map, const ImportContext& context)
      : map_(map),
        files_(context),
        plan_(map, files_),
        tilesets_(map, files_),
        templates_(files_, tilesets_),
        shapes_(files_, tilesets_, templates_),
        lettering_(files_) {}

  Value scene() {
    files_.note_if(map_, "properties", "custom properties are ignored");
    for (const MapLayer& layer : plan_.layers) add(layer);
    art_.insert(art_.end(), surfaces_.begin(), surfaces_.end());
    name_the_rest(art_);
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

  static std::string wished_name(const Value& origin, const std::string& otherwise) {
    const std::string name = origin.text_at("name");
    return name.empty() || name == "*" ? otherwise : name;
  }

  /// Tiled's names need not differ, and ours must.
  std::string free_name(const std::string& wish) {
    std::string name = wish;
    while (!names_.insert(name).second) name = fmt::format("{}_{}", wish, ++repeats_[wish] + 1);
    return name;
  }

  /// Texts and tiles' shapes get their names last, so that they take none from what scenes refer to.
  void name_the_rest(Value::List& layers) {
    for (Value& layer : layers) {
      if (layer.text_at("type") == "text" || layer.find("more_paths") != nullptr)
        layer.set("name", free_name(layer.text_at("name")));
      if (Value* children = layer.find("children")) name_the_rest(*children->list());
    }
  }

  Value new_layer(std::string_view type, const Value& origin, const std::string& otherwise) {
    const std::string wish = wished_name(origin, otherwise);
    return located(Value::Object{{"type", type}, {"name", type == "text" ? wish : free_name(wish)}},
                   origin.where);
  }

  void stand(Value& result, Vec2 place, std::string_view anchor) const {
    result.set("position", written(plan_.on_canvas(place)));
    if (!anchor.empty()) result.set("anchor", anchor);
  }

  /// What a layer does to all that it shows, or an object in it to its own.
  void show(Value& result, const MapLayer& layer, double own_opacity = 1) const {
    if (const double opacity = layer.opacity * own_opacity; opacity != 1)
      result.set("opacity", without_noise(opacity));
    if (!layer.has_parallax()) return;
    result.set("parallax", written(layer.parallax));
    result.set("parallax_origin", written(plan_.on_canvas(plan_.parallax_origin)));
  }

  /// Tiled tints and blends only images.
  void show_image(Value& result, const MapLayer& layer, double own_opacity = 1) {
    show(result, layer, own_opacity);
    if (layer.tint != Color::white()) result.set("color", to_short_hex(layer.tint));
    if (layer.blend == BlendMode::normal) return;
    result.set("blend", name_of(layer.blend));
    files_.note(map_blend_modes);
  }

  static double opacity_of(const Value& object) {
    return flag_at(object, "visible", true) ? std::clamp(number_at(object, "opacity", 1), 0.0, 1.0) : 0;
  }

  void add_tiles(const MapLayer& layer) {
    const CellBlock& block = layer.block;
    if (block.cells.empty())
      return files_.note(layer.keys->where, fmt::format("the layer {} is empty, and is left out",
                                                        summary(layer.keys->text_at("name"))));
    const TileGrid& grid = plan_.grid;
    Value result = new_layer("tiles", *layer.keys, "tiles");
    const Vec2 corner = grid.bounds_of(block.left, block.top, block.columns, block.rows).min;
    stand(result, layer.offset + corner, "top_left");
    show_image(result, layer);
    result.set("cell", written(grid.cell));
    if (grid.layout != TileLayout::orthogonal) result.set("layout", name_of(grid.layout));
    if (grid.hexagon_side != 0) result.set("hexagon_side", grid.hexagon_side);
    if (grid.skew != Vec2{}) result.set("skew", written(grid.skew));
    const std::string order = replace_all(word_at(map_, "renderorder"), "-", "_");
    if (grid.layout == TileLayout::orthogonal && !order.empty() && order != "right_down")
      result.set("order", order);
    tilesets_.equip(result, block.numbers());
    result.set("rows", block.written_rows());
    // What scrolls at another rate is scenery, and its shapes would not stay under it.
    if (!layer.has_parallax()) add_shapes_of(block, corner);
    if (Value::List surfaces = shapes_.take_surfaces(result.text_at("name"), result.where); !surfaces.empty())
      result.set("children", std::move(surfaces));
    art_.push_back(std::move(result));
  }

  /// In the space of the block's layer, whose origin is `corner`.
  void add_shapes_of(const CellBlock& block, Vec2 corner) {
    const std::function to_layer = [corner](Vec2 point) { return (point - corner) * Vec2{1, -1}; };
    for (int i = 0; i < std::ssize(block.cells); ++i) {
      const Rect box = plan_.grid.box_of(block.left + i % block.columns, block.top + i / block.columns);
      shapes_.add(block.cells[static_cast<std::size_t>(i)], std::nullopt, box, to_layer);
    }
  }

  void add_image(const MapLayer& layer) {
    const Value& keys = *layer.keys;
    if (keys.text_at("image").empty())
      return files_.note(keys.where, "an image layer without an image is left out");
    const Value& image = *keys.find("image");
    const std::optional<Vec2> size = files_.image_size(image, "its layer is left out");
    if (!size) return;
    // Before Tiled 0.15, the offset was called x and y.
    const Vec2 corner = plan_.origin + layer.offset + vector_at(keys, "x", "y");
    const bool plain = !flag_at(keys, "repeatx") && !flag_at(keys, "repeaty") &&
                       keys.find("transparentcolor") == nullptr && !image.text()->starts_with("data:");
    Value result = new_layer(plain ? "image" : "tiles", keys, "image");
    stand(result, corner, "top_left");
    show_image(result, layer);
    if (plain) {
      result.set("file", image);
    } else {
      lay_as_tiles(result, keys, {corner, corner + *size});
      if (layer.has_parallax()) repeat_without_end(result, keys);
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

  /// With parallax, the map's own extent no longer bounds what shows of an image.
  void repeat_without_end(Value& result, const Value& keys) {
    const bool across = flag_at(keys, "repeatx");
    const bool down = flag_at(keys, "repeaty");
    if (!across && !down) return;
    const std::string_view one_axis = across ? "x" : "y";
    result.set("repeat", across && down ? "both" : one_axis);
    files_.note(endless_map_images);
  }

  void add_objects(const MapLayer& layer) {
    Value shapes = new_layer("group", *layer.keys, "objects");
    std::vector<std::pair<double, Value>> pictures;
    Value::List children;
    for (const Value& object : templates_.objects_in(*layer.keys)) {
      files_.note_if(object, "properties", "custom properties are ignored");
      const double depth = place_of(object).y;
      if (object.find("gid") != nullptr) {
        pictures.emplace_back(depth, tile_object(object, layer));
      } else if (object.find("text") != nullptr) {
        if (const std::optional<MapText> text = lettering_.text_of(object))
          pictures.emplace_back(depth, text_object(object, *text, layer));
      } else {
        children.push_back(shape_object(object, layer));
      }
    }
    if (word_at(*layer.keys, "draworder") != "index")
      std::stable_sort(pictures.begin(), pictures.end(),
                       [](const auto& a, const auto& b) { return a.first < b.first; });
    for (auto& picture : pictures) art_.push_back(std::move(picture.second));
    for (Value& surface : shapes_.take_surfaces(shapes.text_at("name"), shapes.where))
      surfaces_.push_back(std::move(surface));
    if (children.empty()) return;
    if (layer.opacity != 1) shapes.set("opacity", without_noise(layer.opacity));
    shapes.set("children", std::move(children));
    surfaces_.push_back(std::move(shapes));
  }

  Vec2 place_of(const Value& object) const {
    return from_object_space(vector_at(object, "x", "y"), plan_.grid);
  }

  Value new_object(std::string_view type, const Value& object, const MapLayer& layer,
                   std::string_view anchor) {
    const Value* id = object.find("id");
    Value result = new_layer(type, object,
                             id != nullptr ? fmt::format("object{}", as_number(*id).value_or(0)) : "object");
    stand(result, layer.offset + place_of(object), anchor);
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
      path.push_back(written(from_object_space(point, plan_.grid) * Vec2{1, -1}));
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
    const TileCell cell = plan_.cell_meant_by(cell_from(*object.find("gid")));
    const MapTilesets::Sheet& sheet = tilesets_.sheet_of(cell.number());
    const Vec2 natural = sheet.has_image() && sheet.stance.has_size() ? sheet.stance.size : plan_.grid.cell;
    Vec2 size = vector_at(object, "width", "height");
    if (size.x <= 0 || size.y <= 0) size = natural;
    const bool is_contained =
        sheet.keeps_proportions && cross(size, natural) != 0 && std::min(size.x, size.y) >= 1;
    const TileFit fit = is_contained ? TileFit::contain : TileFit::none;
    const Vec2 cell_size = is_contained ? size : natural;
    const Vec2 scale{size.x / cell_size.x, size.y / cell_size.y};
    const std::string anchor = anchor_for(sheet.alignment);

    Value result = new_object("tiles", object, layer, anchor);
    if (size != cell_size) result.set("scale", written(scale));
    show_image(result, layer, opacity_of(object));
    result.set("cell", written(cell_size));
    tilesets_.equip(result, {cell.number()}, fit);
    result.set("rows", Value::List{to_string(cell)});
    if (layer.has_parallax()) return result;

    const Vec2 up_to_anchor = fraction_of(from_name<Anchor>(anchor).value_or(Anchor::bottom_left));
    const Rect box = Rect{{}, cell_size}.moved(-cell_size * Vec2{up_to_anchor.x, 1 - up_to_anchor.y});
    shapes_.add(cell, fit, box,
                [&, place = layer.offset + place_of(object), angle = number_at(object, "rotation")](
                    Vec2 point) { return plan_.on_canvas(place + turned_clockwise(point * scale, angle)); });
    return result;
  }

  Value text_object(const Value& object, const MapText& text, const MapLayer& layer) {
    Value result = new_object("text", object, layer, "");
    stand(result,
          layer.offset + place_of(object) + turned_clockwise(text.anchor, number_at(object, "rotation")), "");
    show(result, layer, opacity_of(object));
    overlay(result, text.keys);
    return result;
  }

  const Value& map_;
  TiledFiles files_;
  MapPlan plan_;
  MapTilesets tilesets_;
  ObjectTemplates templates_;
  TileShapes shapes_;
  MapLettering lettering_;
  std::set<std::string> names_;
  std::map<std::string, int> repeats_;
  Value::List art_;
  Value::List surfaces_;
};

bool is_map(const ParsedFile& file) {
  if (file.format == FileFormat::plist) return false;
  const bool says_so = file.root.text_at("type") == "map";
  if (file.root.find("tilewidth") == nullptr) return says_so && file.format == FileFormat::xml;
  return says_so || file.root.find("layers") != nullptr;
}

/// The map's art and, over all of that, its objects as surfaces.
Value map_scene(const ParsedFile& file, const Value& /*own*/, const ImportContext& context) {
  return MapImporter(file.root, context).scene();
}

}  // namespace

Importer tiled_importer() { return {"a Tiled map", {".tmx", ".tmj"}, false, is_map, map_scene}; }

}  // namespace fxreel
