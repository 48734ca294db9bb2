#include <fmt/format.h>

#include <map>
#include <numeric>
#include <set>

#include "draw/rect_view.hpp"
#include "layers/tile_animation.hpp"
#include "layers/tile_batch.hpp"
#include "param/animated.hpp"
#include "param/codecs.hpp"
#include "world/layer.hpp"
#include "world/loop_fit.hpp"

namespace fxreel {
namespace {

constexpr Correction isometric_tile_order{"isometric-tile-order"};
constexpr Correction tiles_fade_one_by_one{"tiles-fade-one-by-one"};

enum class TileRepeat { none, x, y, both };
constexpr std::string_view names_of(TileRepeat) { return "none x y both"; }

struct TilesLayer final : Layer {
  TileGrid grid;
  TileOrder order = TileOrder::right_down;
  std::vector<Tileset> tilesets;
  std::vector<TileAnimation> animations;
  TileRows rows;
  TileRepeat repeat = TileRepeat::none;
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
    table
        .add("skew", grid.skew,
             "In an orthogonal layout, how far each row lies right of the last, and each column below the "
             "last.")
        .unit(Unit::points);
    table.add("order", order,
              "The way across the picture that tiles are drawn, which shows where they overlap.");
    table.add("tilesets", tilesets, "In rising order of `first`.").otherwise("flat stand-ins");
    table.add("animations", animations, "For the tiles that change with time.").otherwise("none");
    table
        .add(
            "rows", rows,
            R"(From the top, such as "1 2 . 2h": a tile's number, or a dot for none. An h, v or d flips it horizontally, vertically or diagonally, and each r turns it 60 degrees clockwise.)")
        .otherwise("none");
    table.add("repeat", repeat, "The axes along which copies of it fill the view.");
    table.add("color", color, "Multiplies its colours.");
  }

  void check(Findings& findings) const override {
    if (!std::ranges::is_sorted(tilesets, {}, &Tileset::first))
      findings.error("tilesets", R"(list them in rising order of "first")");
  }

  void prepare(const Value& written, Reader& reader) override {
    const Survey survey = surveyed();
    if (survey.lost_tile != 0)
      Findings(reader, written)
          .warning("rows", fmt::format("tile {} is not in its tileset's image, so a flat colour stands in",
                                       survey.lost_tile));
    const Vec2 reach = survey.reach.size();
    const bool overhangs = reach.x > grid.cell.x || reach.y > grid.cell.y;
    const bool overlaps = overhangs || grid.layout != TileLayout::orthogonal || grid.skew != Vec2{};
    // Tiles that cannot overlap look the same either way, and many draws are blended faster as one.
    piece_by_piece_ = overlaps || survey.tilesets.size() <= 1;
    // A formula blends a whole draw with what was there before it.
    one_draw_a_tile_ = overhangs && Blend::of(blend_in(written)).formula != BlendMode::normal;

    if (grid.layout == TileLayout::isometric && rows.columns > 1 && rows.rows > 1 &&
        (reach.x > grid.cell.x || order != TileOrder::right_down))
      reader.note(isometric_tile_order);
    if (piece_by_piece_ && is_mixed_in(written) && (survey.tilesets.size() > 1 || has_riders(written)))
      reader.note(tiles_fade_one_by_one);
  }

  void fit_to_loop(LoopFit& fit) override {
    std::map<Seconds, double> stretches;  // by length, so that each is reported once
    for (TileAnimation& animation : animations) {
      const Seconds length = animation.length();
      if (animation.repeats()) {
        if (!stretches.contains(length)) stretches[length] = fit.interval("animations", length) / length;
        for (TileAnimation::Frame& frame : animation.frames) frame.duration *= stretches[length];
      } else if (animation.tile_at(fit.lap_start()) != animation.tile_at(fit.lap_start() + fit.period())) {
        fit.refuse(fmt::format("the animation of tile {} plays only once", animation.tile));
      }
    }
  }

  Footprint footprint(Seconds /*time*/, Vec2 /*frame_size*/) const override {
    return {Rect::centered(bounds().size())};
  }

  LayerTraits traits() const override { return {.fades_piece_by_piece = piece_by_piece_}; }

  void draw(const Moment& moment, Painter& painter) const override {
    if (rows.columns == 0) return;
    const Vec2 origin{moment.box.min.x - bounds().min.x, moment.box.max.y + bounds().min.y};
    const Transform pose = moment.pose * Transform{.y_axis = {0, -1, 0}, .origin = at_depth(origin)};
    TileBatch batch(grid, pose, color.at(moment.time), painter);
    std::map<std::uint32_t, std::uint32_t> frames;
    for (const TileAnimation& animation : animations)
      frames[static_cast<std::uint32_t>(animation.tile)] =
          static_cast<std::uint32_t>(animation.tile_at(moment.time));
    for (const Vec2 shift : copies_in_view(pose, painter.projection())) {
      grid.visit_in_order(order, rows.columns, rows.rows, [&](int column, int row) {
        const TileCell cell = rows.at(column, row);
        if (cell.number() == 0) return;
        const auto frame = frames.find(cell.number());
        add_tile(cell, frame != frames.end() ? frame->second : cell.number(),
                 grid.box_of(column, row).moved(shift), batch);
        if (one_draw_a_tile_) batch.flush();
      });
    }
    batch.flush();
  }

 private:
  /// What the cells use.
  struct Survey {
    std::set<const Tileset*> tilesets;  // null for stand-ins
    Rect reach = Rect::nothing();       // around all the tiles, were they in one cell
    std::uint32_t lost_tile = 0;        // the first that lies past its image
  };

  Survey surveyed() const {
    Survey survey;
    std::set<std::uint32_t> seen;
    const Rect cell_box{{}, grid.cell};
    for (const TileCell cell : rows.all()) {
      if (cell.number() == 0 || !seen.insert(cell.bits).second) continue;
      const Tileset* tileset = tileset_of(cell.number());
      const bool shows = texel_of(cell.number(), tileset).has_value();
      if (!shows && tileset != nullptr && survey.lost_tile == 0) survey.lost_tile = cell.number();
      survey.tilesets.insert(shows ? tileset : nullptr);
      for (const Vec2 corner :
           shows ? PlacedTile(cell, tileset->stance(grid.cell), cell_box).corners() : cell_box.corners())
        survey.reach.include(corner);
    }
    return survey;
  }

  static BlendMode blend_in(const Value& written) {
    return from_name<BlendMode>(written.text_at("blend")).value_or(BlendMode::normal);
  }

  /// Whether it is ever partly faded, or has a blend mode.
  static bool is_mixed_in(const Value& written) {
    const Value* opacity = written.find("opacity");
    return (opacity != nullptr && *opacity != Value(0) && *opacity != Value(1)) ||
           blend_in(written) != BlendMode::normal;
  }

  /// Whether it has children other than a map's collision shapes.
  static bool has_riders(const Value& written) {
    const Value* children = written.find("children");
    return children != nullptr && children->list() != nullptr &&
           std::ranges::any_of(*children->list(),
                               [](const Value& child) { return child.find("more_paths") == nullptr; });
  }

  Rect bounds() const { return grid.bounds_of(0, 0, rows.columns, rows.rows); }

  /// How far each lies from the block itself.
  std::vector<Vec2> copies_in_view(const Transform& pose, const Projection& projection) const {
    if (repeat == TileRepeat::none) return {Vec2{}};
    constexpr double most_copies = 64;  // along each axis, for a view that reaches the horizon
    const RectView view(bounds(), pose, projection);
    if (!view.has_area()) return {};
    const Rect seen = view.fractions_under(view.screen());
    const auto steps = [&](bool repeats, double low, double high) {
      if (!repeats) return std::vector<double>{0};
      const double count = std::min(std::ceil(high) - std::floor(low), most_copies);
      const double first = std::clamp(-most_copies / 2, std::floor(low), std::ceil(high) - count);
      std::vector<double> all(static_cast<std::size_t>(count));
      std::iota(all.begin(), all.end(), first);
      return all;
    };
    if (seen.empty()) return {};
    std::vector<Vec2> shifts;
    for (const double y : steps(repeat != TileRepeat::x, seen.min.y, seen.max.y)) {
      for (const double x : steps(repeat != TileRepeat::y, seen.min.x, seen.max.x))
        shifts.push_back(Vec2{x, y} * bounds().size());
    }
    return shifts;
  }

  /// `shown` is the cell's tile or a frame of its animation, which takes that tile's place and size.
  void add_tile(TileCell cell, std::uint32_t shown, const Rect& cell_box, TileBatch& batch) const {
    const Tileset* tileset = tileset_of(shown);
    const std::optional<Vec2> texel = texel_of(shown, tileset);
    if (!texel) return batch.add_stand_in(shown, cell_box);
    const Tileset* own = shown == cell.number() ? nullptr : tileset_of(cell.number());
    batch.add(PlacedTile(cell, (own != nullptr ? own : tileset)->stance(grid.cell), cell_box), *tileset,
              *texel);
  }

  std::optional<Vec2> texel_of(std::uint32_t number, const Tileset* tileset) const {
    return tileset != nullptr ? tileset->texel_of(number, tileset->stance(grid.cell).size) : std::nullopt;
  }

  /// Null unless there is one, and it has an image.
  const Tileset* tileset_of(std::uint32_t number) const {
    const auto after = std::ranges::upper_bound(tilesets, static_cast<int>(number), {}, &Tileset::first);
    return after == tilesets.begin() || !(after - 1)->image.texture ? nullptr : &*(after - 1);
  }

  bool piece_by_piece_ = true;
  bool one_draw_a_tile_ = false;
};

}  // namespace

LayerType tiles_type() {
  return LayerType::of<TilesLayer>("tiles",
                                   "A grid of tiles cut from images, as a level editor lays them out.");
}

}  // namespace fxreel
