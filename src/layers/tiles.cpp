#include <fmt/core.h>

#include <numeric>
#include <utility>

#include "draw/painter.hpp"
#include "layers/tile_grid.hpp"
#include "layers/tile_rows.hpp"
#include "layers/tileset.hpp"
#include "param/animated.hpp"
#include "param/codecs.hpp"
#include "sim/layer.hpp"

namespace fxreel {
namespace {

enum class TileOrder { right_down, right_up, left_down, left_up };
constexpr std::string_view names_of(TileOrder) { return "right_down right_up left_down left_up"; }

/// Gathers tiles into one draw for each run of the same tileset. Their edges are hard, and neighbours share
/// their corners exactly, so nothing shows between them.
class TileBatch {
 public:
  /// `pose` takes the grid's own space, where y is down.
  TileBatch(const TileGrid& grid, const Transform& pose, Color tint, Painter& painter)
      : grid_(grid), pose_(pose), tint_(tint), painter_(painter) {}

  void add(TileCell cell, const Tileset* tileset, Vec2 corner) {
    if (tileset == nullptr || !tileset->image.texture) return add_stand_in(cell, corner);
    Vec2 size = size_in(*tileset);
    const std::optional<Vec2> texel = tileset->texel_of(cell.number(), size);
    if (!texel) return add_stand_in(cell, corner);
    if (cell.has(TileCell::diagonal)) std::swap(size.x, size.y);
    const Vec2 foot = corner + Vec2{tileset->offset.x, grid_.cell.y - tileset->offset.y};
    add_quad(Rect{foot - Vec2{0, size.y}, foot + Vec2{size.x, 0}}.corners(), cell, tileset, *texel, tint_);
  }

  void flush() {
    if (triangles_.indices.empty()) return;
    painter_.node(Node(Primitives{
        std::make_shared<const Triangles>(std::exchange(triangles_, {})),
        tileset_ != nullptr ? tileset_->paint(size_in(*tileset_)) : Paint{.shader = Shader::solid}}));
  }

 private:
  Vec2 size_in(const Tileset& tileset) const { return tileset.tile_size.value_or(grid_.cell); }

  /// A muted colour for each number, which shows a level's shape where its art is missing.
  void add_stand_in(TileCell cell, Vec2 corner) {
    const RandomKey random = RandomKey().child(cell.number());
    const Color shade = mix(Color{0.17, 0.2, 0.27}, Color{0.33, 0.4, 0.47}, random.uniform(0)) +
                        Color{0.06, 0.04, 0, 0} * random.symmetric(1);
    const Rect box{corner, corner + grid_.cell};
    const auto add = [&](const std::array<Vec2, 4>& corners) {
      add_quad(corners, cell, nullptr, {}, shade * tint_);
    };
    if (grid_.layout == TileLayout::orthogonal) return add(box.corners());
    if (grid_.hexagon_side == 0 || grid_.layout == TileLayout::isometric)
      return add({box.at({0.5, 0}), box.at({1, 0.5}), box.at({0.5, 1}), box.at({0, 0.5})});
    // A hexagon is two halves that meet between its tips.
    const bool upright = grid_.shifts_rows();
    const double half_side = 0.5 * grid_.hexagon_side / (upright ? grid_.cell.y : grid_.cell.x);
    const auto at = [&](double across, double along) {
      return box.at(upright ? Vec2{across, along} : Vec2{along, across});
    };
    for (const double edge : {0.0, 1.0})
      add({at(0.5, 0), at(edge, 0.5 - half_side), at(edge, 0.5 + half_side), at(0.5, 1)});
  }

  void add_quad(const std::array<Vec2, 4>& corners, TileCell cell, const Tileset* tileset, Vec2 texel,
                Color color) {
    std::array<Vertex, 4> quad;
    Rect pixels = Rect::nothing();
    for (std::size_t i = 0; i < quad.size(); ++i) {
      const Projected point = painter_.projection().project(pose_.point(at_depth(corners[i])));
      pixels.include(point.w < nearest_w ? everywhere : Rect{point.pixel(), point.pixel()});
      quad[i] = vertex_at(point, flipped(unit_square.corners()[i], cell), texel, color.premultiplied());
    }
    if (intersection(pixels, {{}, painter_.projection().size().as_vector()}).empty()) return;
    if (tileset != tileset_) flush();
    tileset_ = tileset;
    triangles_.add_quad(quad);
  }

  /// From a place on the drawn tile to the place in its image.
  static Vec2 flipped(Vec2 place, TileCell cell) {
    if (cell.has(TileCell::horizontal)) place.x = 1 - place.x;
    if (cell.has(TileCell::vertical)) place.y = 1 - place.y;
    return cell.has(TileCell::diagonal) ? Vec2{place.y, place.x} : place;
  }

  const TileGrid& grid_;
  Transform pose_;
  Color tint_;
  Painter& painter_;
  const Tileset* tileset_ = nullptr;  // of the triangles so far; null for stand-ins
  Triangles triangles_;
};

struct TilesLayer final : Layer {
  TileGrid grid;
  TileOrder order = TileOrder::right_down;
  std::vector<Tileset> tilesets;
  TileRows rows;
  Animated<Color> color = Color::white();

  void describe(Table& table) override {
    table.add("cell", grid.cell, "The width and height of a cell.")
        .unit(Unit::points)
        .within(1, limits::coordinate)
        .shorthand(Shorthand::every_axis);
    table.add("layout", grid.layout,
              "The last four shift those rows or columns by half a cell, for staggered and hexagonal maps.");
    table
        .add("hexagon_side", grid.hexagon_side,
             "In those four, the length of a hexagon's upright or level sides.")
        .length();
    table.add("order", order, "The way that tiles are drawn, which shows where they overlap.");
    table.add("tilesets", tilesets, "In rising order of `first`.").otherwise("flat stand-ins");
    table
        .add(
            "rows", rows,
            R"(From the top, such as "1 2 . 2h": a tile's number, or a dot for none. An h, v or d flips it horizontally, vertically or diagonally.)")
        .otherwise("none");
    table.add("color", color, "Multiplies its colours.");
  }

  void check(Findings& findings) const override {
    if (!std::ranges::is_sorted(tilesets, {}, &Tileset::first))
      findings.error("tilesets", R"(list them in rising order of "first")");
    for (int row = 0; row < rows.rows; ++row) {
      for (int column = 0; column < rows.columns; ++column) {
        const TileCell cell = rows.at(column, row);
        if (!lies_past_its_image(cell)) continue;
        return findings.warning(
            "rows",
            fmt::format("tile {} is not in its tileset's image, so a flat colour stands in", cell.number()));
      }
    }
  }

  void fit_to_loop(LoopFit& /*fit*/) override {}

  Footprint footprint(Seconds /*time*/, Vec2 /*frame_size*/) const override {
    return {Rect::centered(bounds().size())};
  }

  void draw(const Moment& moment, Painter& painter) const override {
    const Vec2 origin{moment.box.min.x - bounds().min.x, moment.box.max.y + bounds().min.y};
    TileBatch batch(grid, moment.pose * Transform{.y_axis = {0, -1, 0}, .origin = at_depth(origin)},
                    color.at(moment.time), painter);
    const bool upward = order == TileOrder::right_up || order == TileOrder::left_up;
    const std::vector<int> columns = columns_in_order();
    for (int i = 0; i < rows.rows; ++i) {
      const int row = upward ? rows.rows - 1 - i : i;
      for (const int column : columns) {
        const TileCell cell = rows.at(column, row);
        if (cell.number() != 0) batch.add(cell, tileset_of(cell), grid.corner_of(column, row));
      }
    }
    batch.flush();
  }

 private:
  Rect bounds() const { return grid.bounds_of(0, 0, rows.columns, rows.rows); }

  std::vector<int> columns_in_order() const {
    std::vector<int> columns(static_cast<std::size_t>(rows.columns));
    std::iota(columns.begin(), columns.end(), 0);
    if (order == TileOrder::left_down || order == TileOrder::left_up)
      std::reverse(columns.begin(), columns.end());
    // A shifted column stands lower, and so in front.
    if (grid.shifts_columns())
      std::stable_partition(columns.begin(), columns.end(),
                            [this](int column) { return !grid.is_shifted(column); });
    return columns;
  }

  bool lies_past_its_image(TileCell cell) const {
    const Tileset* tileset = tileset_of(cell);
    return tileset != nullptr && tileset->image.texture &&
           !tileset->texel_of(cell.number(), tileset->tile_size.value_or(grid.cell));
  }

  const Tileset* tileset_of(TileCell cell) const {
    const auto after =
        std::ranges::upper_bound(tilesets, static_cast<int>(cell.number()), {}, &Tileset::first);
    return after == tilesets.begin() ? nullptr : &*(after - 1);
  }
};

}  // namespace

LayerType tiles_type() {
  return LayerType::of<TilesLayer>("tiles",
                                   "A grid of tiles cut from images, as a level editor lays them out.");
}

}  // namespace fxreel
