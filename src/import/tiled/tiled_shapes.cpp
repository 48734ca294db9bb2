#include "import/tiled/tiled_shapes.hpp"

#include <fmt/format.h>

#include <utility>

#include "import/formats/fields.hpp"

namespace fxreel {
namespace {

/// Shapes are drawn by hand, so one that is meant to reach its tile's edge often misses by a hair, which
/// would leave a crack between neighbours.
void snap_to_tile(std::vector<Vec2>& corners, Vec2 size) {
  Rect box = Rect::nothing();
  for (const Vec2 corner : corners) box.include(corner);
  const auto snapped = [](double at, double side, double extent) {
    const double reach = std::min({0.5, side / 16, extent > 0 ? extent / 2 : side});  // points
    if (std::abs(at) < reach) return 0.0;
    return std::abs(at - side) < reach ? side : at;
  };
  for (Vec2& corner : corners)
    corner = {snapped(corner.x, size.x, box.size().x), snapped(corner.y, size.y, box.size().y)};
}

/// From the top left of the tile's image. On an isometric grid, shapes are measured along the sides of a
/// diamond in the image's bottom left corner.
ObjectOutline outline_on_tile(const Value& object, Vec2 size, std::optional<Vec2> diamond) {
  const TileGrid grid = diamond ? TileGrid{*diamond, TileLayout::isometric} : TileGrid{};
  const Vec2 origin = (diamond ? Vec2{diamond->x / 2, size.y - diamond->y} : Vec2{}) +
                      from_object_space(vector_at(object, "x", "y"), grid);
  const Degrees clockwise = number_at(object, "rotation");
  ObjectOutline outline = outline_of(object);
  for (Vec2& point : outline.points)
    point = origin + turned_clockwise(from_object_space(point, grid), clockwise);
  if (!flag_at(object, "ellipse") && !flag_at(object, "capsule")) snap_to_tile(outline.points, size);
  return outline;
}

Value written_path(const Polyline& path) {
  Value::List corners;
  corners.reserve(path.size());
  for (const Vec2 corner : path) corners.emplace_back(Value::List{corner.x, corner.y});
  return corners;
}

Value surface_of_paths(const std::vector<Polyline>& paths, bool closed, const std::string& name) {
  Value surface = Value::Object{{"type", "surface"}, {"name", name}};
  if (closed) surface.set("closed", true);
  surface.set("path", written_path(paths.front()));
  Value::List others;
  for (const Polyline& path : std::span(paths).subspan(1)) others.push_back(written_path(path));
  surface.set("more_paths", std::move(others));
  return surface;
}

std::size_t corners_in(const JoinedPaths& paths) {
  std::size_t count = 0;
  for (const Polyline& path : paths.loops) count += path.size();
  for (const Polyline& path : paths.lines) count += path.size();
  return count;
}

}  // namespace

const std::vector<ObjectOutline>& TileShapes::outlines_of(std::uint32_t number, Vec2 size) {
  const auto [entry, is_new] = outlines_.try_emplace(number);
  if (!is_new) return entry->second;
  const MapTilesets::Collision& collision = *tilesets_.collision_of(number);
  for (const Value& object : templates_.objects_in(collision.group)) {
    if (object.find("text") != nullptr || object.find("gid") != nullptr) continue;
    ObjectOutline outline = outline_on_tile(object, size, collision.diamond);
    for (Vec2& point : outline.points) point = point * reciprocal(size);
    if (outline.points.size() >= 2) entry->second.push_back(std::move(outline));
  }
  return entry->second;
}

void TileShapes::add(TileCell cell, std::optional<TileFit> fit, const Rect& cell_box,
                     const std::function<Vec2(Vec2)>& to_surface) {
  if (past_a_limit_ || shapes_.is_overfull() || tilesets_.collision_of(cell.number()) == nullptr) return;
  TileStance stance = tilesets_.sheet_of(cell.number()).stance;
  if (!stance.has_size()) stance.size = cell_box.size();
  stance.fit = fit.value_or(stance.fit);
  const PlacedTile tile(cell, stance, cell_box);
  for (const ObjectOutline& outline : outlines_of(cell.number(), stance.size)) {
    Polyline corners = outline.points;
    for (Vec2& corner : corners) corner = to_surface(tile.place_of(corner));
    if (outline.closed && corners.size() > 2) {
      shapes_.add_solid(std::move(corners));
    } else {
      shapes_.add_line(std::move(corners));
    }
  }
}

Value::List TileShapes::take_surfaces(const std::string& layer_name, const Location& where) {
  const std::optional<JoinedPaths> paths = std::exchange(shapes_, {}).joined();
  if (!paths || corners_in(*paths) > corners_left_) {
    past_a_limit_ = true;
    files_.note(
        where,
        fmt::format("from this layer on, tiles' collision shapes are left out: {}",
                    paths ? fmt::format("joined, they have more than {} corners, which is the limit",
                                        limits::surface_corners)
                          : fmt::format("joining them passes the limit of {} corners or {} comparisons",
                                        ShapeUnion::most_corners, ShapeUnion::most_comparisons)));
    return {};
  }
  corners_left_ -= corners_in(*paths);
  Value::List surfaces;
  if (!paths->loops.empty())
    surfaces.push_back(located(surface_of_paths(paths->loops, true, layer_name + "_shapes"), where));
  if (!paths->lines.empty())
    surfaces.push_back(located(surface_of_paths(paths->lines, false, layer_name + "_lines"), where));
  return surfaces;
}

}  // namespace fxreel
