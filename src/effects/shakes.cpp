#include "effects/grid_effect.hpp"
#include "effects/lattice.hpp"

namespace fxreel {
namespace {

enum class ShakeChannel { x, y, z };
enum class Renewal { never, always };

/// Random offsets, which may be drawn anew as time passes.
struct Shake {
  /// The offsets at one time.
  struct Offsets {
    RandomKey random;
    Vec3 most;

    Vec3 of(std::int64_t id) const {
      const RandomKey key = random.child(id);
      return {most.x * key.symmetric(ShakeChannel::x), most.y * key.symmetric(ShakeChannel::y),
              most.z * key.symmetric(ShakeChannel::z)};
    }
  };

  Renewal renewal = Renewal::always;
  Amplitude amplitude{5};
  bool depth = false;
  std::optional<double> rate;
  std::int64_t draws_a_lap = 0;  // if it shakes on through the seam of a loop

  void declare(Table& table) {
    amplitude.declare(table, "The most that a corner moves along each axis.");
    table.add("depth", depth, "Moves corners along z too.");
    if (renewal == Renewal::never) return;
    table.add("rate", rate, "How often it picks new offsets.")
        .unit(Unit::per_second)
        .within(0, limits::step_rate)
        .otherwise("every step");
  }

  void fit_to_loop(LoopFit& fit, const Seam& seam) {
    if (!amplitude.carries_over(seam, fit) || !seam.is_crossed || !rate) return;
    rate = fit.rate("rate", *rate);
    draws_a_lap = std::llround(*rate * fit.period());
  }

  Offsets at(const EffectMoment& moment) const {
    constexpr double slack = 1e-6;  // a frame that falls on a change must not miss it by rounding
    auto draw = rate ? static_cast<std::int64_t>(moment.elapsed * *rate + slack) : moment.step;
    if (draws_a_lap > 0) draw %= draws_a_lap;
    const double most = amplitude.at(moment);
    return {moment.random.child(renewal == Renewal::never ? 0 : draw), {most, most, depth ? most : 0}};
  }
};

struct Shaky final : PointEffect {
  Shake shake;

  Shaky() : PointEffect({15, 10}) {}
  bool is_random() const override { return true; }

  void describe(Table& table) override {
    PointEffect::describe(table);
    shake.declare(table);
  }

  void fit_to_loop(LoopFit& fit, const Seam& seam) override { shake.fit_to_loop(fit, seam); }

  Displacement displacement(const EffectMoment& moment, Vec2 size) const override {
    // On a finer mesh, points between its own corners follow those smoothly.
    const Vec2 cells_per_point = grid().as_vector() * reciprocal(size);
    return [offsets = shake.at(moment), cells_per_point](Vec2 /*at*/, Vec2 rest) {
      return between_corners(rest * cells_per_point, straight, [&](std::int64_t column, std::int64_t row) {
        return offsets.of(corner_id(column, row));
      });
    };
  }
};

struct ShakyTiles final : TileEffect {
  Shake shake;

  explicit ShakyTiles(Renewal renewal) : TileEffect({16, 12}), shake{renewal} {}
  bool is_random() const override { return true; }

  void describe(Table& table) override {
    TileEffect::describe(table);
    shake.declare(table);
  }

  void fit_to_loop(LoopFit& fit, const Seam& seam) override { shake.fit_to_loop(fit, seam); }

  TileMotion motion(const EffectMoment& moment, Vec2 /*size*/) const override {
    return [offsets = shake.at(moment)](const Tile& tile) {
      TileMove move;
      std::int64_t id = 4 * std::int64_t{tile.number};
      for (Vec3& corner : move.corner_offsets) corner = offsets.of(id++);
      return move;
    };
  }
};

}  // namespace

std::vector<EffectType> shake_effects() {
  return {
      EffectType::of<Shaky>("shaky", Idle::remove, "Jitters every corner of the grid."),
      EffectType::of<ShakyTiles, Renewal::always>("shaky_tiles", Idle::remove,
                                                  "Jitters every corner of every tile."),
      EffectType::of<ShakyTiles, Renewal::never>(
          "shattered_tiles", Idle::hold, "Cracks the picture into crooked tiles, which then lie still."),
  };
}

}  // namespace fxreel
