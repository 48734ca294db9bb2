#include "layers/placed_tile.hpp"

#include "base/maths.hpp"

namespace fxreel {

PlacedTile::PlacedTile(TileCell cell, const TileStance& stance, const Rect& cell_box) : cell_(cell) {
  const Vec2 room = stance.fit == TileFit::none ? stance.size : cell_box.size();
  Vec2 scale{room.x / stance.size.x, room.y / stance.size.y};
  if (stance.fit == TileFit::contain) scale = Vec2{1, 1} * std::min(scale.x, scale.y);
  const Vec2 foot = Vec2{cell_box.min.x, cell_box.max.y} + stance.offset * scale * Vec2{1, -1};
  const Vec2 size = swapped(room);
  box_ = {foot - Vec2{0, size.y}, foot + Vec2{size.x, 0}};
  if (stance.fit == TileFit::contain) box_ = box_.grown(swapped(stance.size * scale - room) * 0.5);
}

std::array<Vec2, 4> PlacedTile::corners() const {
  std::array<Vec2, 4> corners = box_.corners();
  for (Vec2& corner : corners) corner = turned(corner);
  return corners;
}

std::array<Vec2, 4> PlacedTile::image_corners() const {
  std::array<Vec2, 4> corners = Rect{{0, 0}, {1, 1}}.corners();
  for (Vec2& corner : corners) corner = swapped(mirrored(corner));
  return corners;
}

Vec2 PlacedTile::place_of(Vec2 in_image) const { return turned(box_.at(mirrored(swapped(in_image)))); }

Vec2 PlacedTile::turned(Vec2 point) const {
  if (cell_.sixths() == 0) return point;
  const Vec2 right = maths::heading(60.0 * cell_.sixths());  // clockwise, since y is down
  const Vec2 arm = point - box_.center();
  return box_.center() + right * arm.x + left_of(right) * arm.y;
}

Vec2 PlacedTile::mirrored(Vec2 fraction) const {
  return {cell_.has(TileCell::horizontal) ? 1 - fraction.x : fraction.x,
          cell_.has(TileCell::vertical) ? 1 - fraction.y : fraction.y};
}

Vec2 PlacedTile::swapped(Vec2 fraction) const {
  return cell_.swaps_axes() ? Vec2{fraction.y, fraction.x} : fraction;
}

}  // namespace fxreel
