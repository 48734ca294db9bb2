#include "layers/tile_batch.hpp"

#include <utility>

#include "base/random.hpp"

namespace fxreel {

void TileBatch::add(const PlacedTile& tile, const Tileset& tileset, Vec2 texel) {
  add_quad(tile.corners(), tile.image_corners(), &tileset, texel, tint_);
}

void TileBatch::add_stand_in(std::uint32_t number, const Rect& cell_box) {
  const RandomKey random = RandomKey().child(number);
  const Color shade = mix(Color{0.17, 0.2, 0.27}, Color{0.33, 0.4, 0.47}, random.uniform(0)) +
                      Color{0.06, 0.04, 0, 0} * random.symmetric(1);
  const auto add = [&](const std::array<Vec2, 4>& corners) {
    add_quad(corners, unit_square.corners(), nullptr, {}, shade * tint_);
  };
  if (grid_.layout == TileLayout::orthogonal) return add(cell_box.corners());
  if (grid_.hexagon_side == 0 || grid_.layout == TileLayout::isometric)
    return add({cell_box.at({0.5, 0}), cell_box.at({1, 0.5}), cell_box.at({0.5, 1}), cell_box.at({0, 0.5})});
  // A hexagon is two halves that meet between its tips.
  const bool upright = grid_.shifts_rows();
  const double half_side = 0.5 * grid_.hexagon_side / (upright ? grid_.cell.y : grid_.cell.x);
  const auto at = [&](double across, double along) {
    return cell_box.at(upright ? Vec2{across, along} : Vec2{along, across});
  };
  for (const double edge : {0.0, 1.0})
    add({at(0.5, 0), at(edge, 0.5 - half_side), at(edge, 0.5 + half_side), at(0.5, 1)});
}

void TileBatch::flush() {
  if (triangles_.indices.empty()) return;
  painter_.node(Node(Primitives{std::make_shared<const Triangles>(std::exchange(triangles_, {})),
                                tileset_ != nullptr ? tileset_->paint(grid_.cell, painter_.pixels_per_point())
                                                    : Paint{shader::Solid()}}));
}

void TileBatch::add_quad(const std::array<Vec2, 4>& corners, const std::array<Vec2, 4>& image_corners,
                         const Tileset* tileset, Vec2 texel, Color color) {
  std::array<Vertex, 4> quad;
  Rect pixels = Rect::nothing();
  for (std::size_t i = 0; i < quad.size(); ++i) {
    const Projected point = painter_.projection().project(pose_.point(at_depth(corners[i])));
    pixels.include(point.w < nearest_w ? everywhere : Rect{point.pixel(), point.pixel()});
    quad[i] = vertex_at(point, image_corners[i], texel, color.premultiplied());
  }
  if (intersection(pixels, {{}, painter_.projection().size().as_vector()}).empty()) return;
  if (tileset != tileset_) flush();
  tileset_ = tileset;
  triangles_.add_quad(quad);
}

}  // namespace fxreel
