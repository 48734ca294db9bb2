#include "import/formats/tmx.hpp"

#include <map>

#include "base/text.hpp"
#include "import/formats/fields.hpp"

namespace fxreel {
namespace {

void append_to(Value& owner, std::string_view key, Value item) {
  Value* list = owner.find(key);
  if (list == nullptr || list->list() == nullptr) list = &owner.set(key, located(Value::List{}, item.where));
  list->list()->push_back(std::move(item));
}

/// Of a layer's <data> or of one <chunk>. The oldest form has an element for each cell.
Value cells_in(const XmlElement& holder) {
  std::string text = holder.text;
  for (const XmlElement& tile : holder.children) {
    if (tile.name == "tile")
      text += (tile.attributes.find("gid") != nullptr ? tile.attributes.text_at("gid") : "0") + ',';
  }
  return located(std::move(text), holder.where());
}

void add_tile_data(Value& layer, const XmlElement& data) {
  for (const Member& attribute : *data.attributes.object()) {
    if (attribute.key == "encoding" || attribute.key == "compression")
      layer.set(attribute.key, attribute.value);
  }
  if (data.child("chunk") == nullptr) layer.set("data", cells_in(data));
  for (const XmlElement& chunk : data.children) {
    if (chunk.name != "chunk") continue;
    Value part = chunk.attributes;
    part.set("data", cells_in(chunk));
    append_to(layer, "chunks", std::move(part));
  }
}

void add_image_keys(Value& owner, const XmlElement& image) {
  const XmlElement* data = image.child("data");
  const std::string name =
      data != nullptr ? "data:image/png;base64," + data->text : image.attributes.text_at("source");
  owner.set("image", located(name, image.where()));
  if (const Value* key_color = image.attributes.find("trans")) owner.set("transparentcolor", *key_color);
}

/// "0,0 64,-32".
Value points_in(const XmlElement& shape) {
  const std::string text = shape.attributes.text_at("points");
  Value::List points;
  for (const std::string_view pair : split(text, ' ')) {
    if (pair.empty()) continue;
    const std::vector<std::string_view> parts = split(pair, ',');
    if (parts.size() != 2)
      refuse_at(shape.where(), R"(points: expected pairs such as "0,0 64,-32", found )" + summary(pair));
    points.emplace_back(Value::Object{{"x", parts[0]}, {"y", parts[1]}});
  }
  return located(std::move(points), shape.where());
}

Value frames_in(const XmlElement& animation) {
  Value::List frames;
  for (const XmlElement& frame : animation.children) {
    if (frame.name == "frame") frames.push_back(frame.attributes);
  }
  return located(std::move(frames), animation.where());
}

void add_inner_element(Value& owner, const XmlElement& parent, const XmlElement& inner) {
  static const std::map<std::string, std::string, std::less<>> lists{
      {"tileset", "tilesets"}, {"tile", "tiles"},        {"object", "objects"},    {"layer", "layers"},
      {"group", "layers"},     {"imagelayer", "layers"}, {"objectgroup", "layers"}};
  const auto list = lists.find(inner.name);
  if (inner.name == "data") return add_tile_data(owner, inner);
  if (inner.name == "image") return add_image_keys(owner, inner);
  if (list != lists.end() && parent.name != "template" && parent.name != "tile")
    return append_to(owner, list->second, tiled_from(inner));
  constexpr std::size_t most_keys =
      256;  // far more than Tiled writes; each one makes setting the next slower
  if (owner.object()->size() > most_keys) return;
  if (inner.name == "polygon" || inner.name == "polyline") {
    owner.set(inner.name, points_in(inner));
  } else if (inner.name == "ellipse" || inner.name == "capsule" || inner.name == "point") {
    owner.set(inner.name, located(true, inner.where()));
  } else if (inner.name == "animation") {
    owner.set(inner.name, frames_in(inner));
  } else if (inner.name == "text") {
    owner.set(inner.name, inner.attributes).set("text", located(inner.text, inner.where()));
  } else {
    owner.set(inner.name, tiled_from(inner));
  }
}

}  // namespace

Value tiled_from(const XmlElement& root) {
  Value value = root.attributes;
  // For these two, "type" is the user's own word.
  if (root.name != "object" && root.name != "tile")
    value.set("type", located(root.name == "layer" ? "tilelayer" : root.name, root.where()));
  for (const XmlElement& inner : root.children) add_inner_element(value, root, inner);
  return value;
}

}  // namespace fxreel
