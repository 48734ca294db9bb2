#include <numeric>

#include "effects/grid_effect.hpp"

namespace fxreel {
namespace {

/// Gives each tile a place in a random order.
struct OrderedTiles : TileEffect {
  OrderedTiles() : TileEffect({16, 12}) {}
  bool is_random() const override { return true; }

  /// By tile number (Fisher and Yates).
  std::vector<int> places(RandomKey random) const {
    std::vector<int> order(static_cast<std::size_t>(grid().count()));
    std::iota(order.begin(), order.end(), 0);
    for (std::size_t left = order.size(); left > 1; --left) {
      const double pick =
          random.child(static_cast<std::int64_t>(left)).uniform(0) * static_cast<double>(left);
      std::swap(order[left - 1], order[static_cast<std::size_t>(pick)]);
    }
    return order;
  }
};

struct ShuffleTiles final : OrderedTiles {
  TileMotion motion(const EffectMoment& moment, Vec2 size) const override {
    const Cells tiles = grid();
    const Vec2 stride = Vec2{size.x / tiles.columns, size.y / tiles.rows} * moment.progress;
    return [order = places(moment.random), tiles, stride](const Tile& tile) {
      const int place = order[static_cast<std::size_t>(tile.number)];
      const Cells journey{place / tiles.rows - tile.column, place % tiles.rows - tile.row};
      return TileMove{.offset = at_depth(journey.as_vector() * stride)};
    };
  }
};

struct TurnOffTiles final : OrderedTiles {
  TileMotion motion(const EffectMoment& moment, Vec2 /*size*/) const override {
    constexpr double slack = 1e-7;  // tiles; half way through 192 must not round down to 95
    const double gone = std::floor(moment.progress * grid().count() + slack);
    return [order = places(moment.random), gone](const Tile& tile) {
      return TileMove{.hidden = order[static_cast<std::size_t>(tile.number)] < gone};
    };
  }
};

enum class Strips { rows, columns };

struct Split final : TileEffect {
  Strips strips;
  std::optional<double> distance;

  explicit Split(Strips kind) : TileEffect(kind == Strips::rows ? Cells{1, 9} : Cells{9, 1}), strips(kind) {}

  void describe(Table& table) override {
    TileEffect::describe(table);
    table.add("distance", distance, "How far each strip slides.")
        .unit(Unit::points)
        .otherwise("its own length");
  }

  TileMotion motion(const EffectMoment& moment, Vec2 size) const override {
    const bool rows = strips == Strips::rows;
    const Vec3 slide =
        (rows ? Vec3{distance.value_or(size.x), 0, 0} : Vec3{0, distance.value_or(size.y), 0}) *
        moment.progress;
    return [rows, slide](const Tile& tile) {
      return TileMove{.offset = slide * ((rows ? tile.row : tile.column) % 2 == 0 ? -1 : 1)};
    };
  }
};

enum class Sweep { top_right, bottom_left, up, down, top_left, bottom_right, right, left };
constexpr std::string_view names_of(Sweep) {
  return "top_right bottom_left up down top_left bottom_right right left";
}

struct FadeTiles final : TileEffect {
  Sweep direction = Sweep::top_right;

  FadeTiles() : TileEffect({16, 12}) {}

  void describe(Table& table) override {
    TileEffect::describe(table);
    table.add("direction", direction, "Where the fade travels to.");
  }

  TileMotion motion(const EffectMoment& moment, Vec2 /*size*/) const override {
    // The sweeps come in pairs, the second of each being the way back along the same axis.
    constexpr std::array<Vec2, 4> axes{{{1, 1}, {0, 1}, {-1, 1}, {1, 0}}};
    const auto index = static_cast<std::size_t>(direction);
    const Vec2 axis = axes.at(index / 2);
    const Vec2 tiles = grid().as_vector();
    const Vec2 first{axis.x < 0 ? tiles.x - 1 : 0, 0};
    const double span = dot(tiles, axis * axis);
    return [=, progress = moment.progress](const Tile& tile) {
      // The first tile counts as half a step along; at 0 it would vanish at once, or never.
      const double along = std::max(dot(Cells{tile.column, tile.row}.as_vector() - first, axis), 0.5) / span;
      const double size = size_left(along, progress, index % 2 == 1);
      constexpr double smallest = 1e-3;
      return TileMove{.scale = {axis.x == 0 ? 1 : size, axis.y == 0 ? 1 : size}, .hidden = size < smallest};
    };
  }

 private:
  static double size_left(double along, double progress, bool backwards) {
    if (progress <= 0) return 1;
    // Over the last quarter the forward sweep speeds up, since at its own pace it would never finish.
    const double late = std::max(4 * progress - 3, 0.0);
    const double ratio = backwards ? (1 - progress) / along : along * (1 - late * late * late) / progress;
    const double root = std::clamp(ratio, 0.0, 1.0);
    const double cube = root * root * root;
    return cube * cube;
  }
};

}  // namespace

std::vector<EffectType> tile_effects() {
  return {
      EffectType::of<ShuffleTiles>("shuffle_tiles", Idle::hold, "Slides every tile to another one's place."),
      EffectType::of<TurnOffTiles>("turn_off_tiles", Idle::hold, "Switches tiles off in a random order."),
      EffectType::of<Split, Strips::rows>("split_rows", Idle::hold,
                                          "Slides rows out to the left and the right in turn."),
      EffectType::of<Split, Strips::columns>("split_cols", Idle::hold,
                                             "Slides columns out downwards and upwards in turn."),
      EffectType::of<FadeTiles>("fade_tiles", Idle::hold,
                                "Shrinks tiles to nothing in a sweep across the picture."),
  };
}

}  // namespace fxreel
