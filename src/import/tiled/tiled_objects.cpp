#include "import/tiled/tiled_objects.hpp"

#include "base/maths.hpp"
#include "import/formats/fields.hpp"
#include "import/tiled/tiled_cells.hpp"

namespace fxreel {
namespace {

/// A box whose corners are quarters of an ellipse. Its sides stray from the curve by about a tenth of a
/// point.
std::vector<Vec2> rounded_outline(Vec2 size, Vec2 radii) {
  const int pieces =
      static_cast<int>(std::clamp(std::ceil(1.75 * std::sqrt(std::max(radii.x, radii.y))), 4.0, 64.0));
  std::vector<Vec2> points;
  Degrees from = 180;
  for (const Vec2 center : Rect{radii, size - radii}.corners()) {
    for (int i = 0; i <= pieces; ++i) {
      const Vec2 exact = center + maths::heading(from + 90.0 * i / pieces) * radii;
      const Vec2 point = Vec2{std::round(exact.x * 1000), std::round(exact.y * 1000)} * 0.001;
      if (points.empty() || (point != points.back() && point != points.front())) points.push_back(point);
    }
    from += 90;
  }
  return points;
}

}  // namespace

ObjectOutline outline_of(const Value& object) {
  for (const std::string_view key : {"polygon", "polyline"}) {
    if (object.find(key) == nullptr) continue;
    ObjectOutline outline{.closed = key == "polygon"};
    for (const Value& point : list_at(object, key)) outline.points.push_back(vector_at(point, "x", "y"));
    return outline;
  }
  const Vec2 size = vector_at(object, "width", "height");
  if (size == Vec2{} || flag_at(object, "point")) return {};
  if (size.x <= 0 || size.y <= 0) {
    if (size.x * size.y == 0) return {{{}, size}, false};
  } else if (flag_at(object, "ellipse")) {
    return {rounded_outline(size, size * 0.5)};
  } else if (flag_at(object, "capsule")) {
    return {rounded_outline(size, Vec2{0.5, 0.5} * std::min(size.x, size.y))};
  }
  const std::array<Vec2, 4> corners = Rect{{}, size}.corners();
  return {{corners.begin(), corners.end()}};
}

Vec2 from_object_space(Vec2 point, const TileGrid& grid) {
  if (grid.layout == TileLayout::isometric)
    return {(point.x - point.y) * grid.cell.x / (2 * grid.cell.y), (point.x + point.y) / 2};
  return point + Vec2{point.y / grid.cell.y, point.x / grid.cell.x} * grid.skew;
}

Vec2 turned_clockwise(Vec2 arm, Degrees angle) {
  const Vec2 right = maths::heading(angle);
  return right * arm.x + left_of(right) * arm.y;
}

Value ObjectTemplates::read(const Value& name) {
  const std::optional<Value> file =
      files_.document(name, "its objects have only the keys that the map gives them");
  const Value* found = file ? file->find("object") : nullptr;
  if (found == nullptr) return {};
  Value object = *found;
  const Value* tileset = file->find("tileset");
  if (object.find("gid") == nullptr || tileset == nullptr || tileset->text_at("source").empty())
    return object;
  // A template numbers its tile by itself.
  const std::uint32_t first = tilesets_.first_of(*tileset->find("source"));
  const auto own_first =
      static_cast<std::uint32_t>(number_at(*tileset, "firstgid", 1, {1, TileCell::highest_number}));
  object.set("gid", located(cell_from(*object.find("gid")).bits - own_first + first, name.where));
  return object;
}

std::vector<Value> ObjectTemplates::objects_in(const Value& layer) {
  std::vector<Value> objects;
  for (const Value& own : list_at(layer, "objects")) {
    const std::string name = own.text_at("template");
    if (!name.empty() && !known_.contains(name)) known_[name] = read(*own.find("template"));
    Value& object = objects.emplace_back(name.empty() ? Value() : known_[name]);
    overlay(object, own);
    if (const Value* text = own.find("text")) object.set("text", *text);  // whole, with its defaults left out
  }
  return objects;
}

}  // namespace fxreel
