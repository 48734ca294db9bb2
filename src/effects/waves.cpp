#include "effects/grid_effect.hpp"

namespace fxreel {
namespace {

struct Waves3d final : PointEffect {
  Wave wave{.amplitude = {40}, .waves = 5};

  Waves3d() : PointEffect({15, 10}) {}

  void describe(Table& table) override {
    PointEffect::describe(table);
    wave.declare(table, "How far a crest rises towards the viewer.");
  }

  void fit_to_loop(LoopFit& fit, const Seam& seam) override { wave.fit_to_loop(fit, seam); }

  Displacement displacement(const EffectMoment& moment, Vec2 /*size*/) const override {
    return [height = wave.at(moment)](Vec2 at, Vec2 /*rest*/) { return Vec3{0, 0, height(at.x + at.y)}; };
  }
};

struct Liquid final : PointEffect {
  Wave wave{.amplitude = {20}};

  Liquid() : PointEffect({16, 12}) {}

  void describe(Table& table) override {
    PointEffect::describe(table);
    wave.declare(table, "How far a point moves along each axis.");
  }

  void fit_to_loop(LoopFit& fit, const Seam& seam) override { wave.fit_to_loop(fit, seam); }

  Displacement displacement(const EffectMoment& moment, Vec2 size) const override {
    return [shift = wave.at(moment), size](Vec2 at, Vec2 rest) {
      const bool is_inner = rest.x > 0 && rest.x < size.x && rest.y > 0 && rest.y < size.y;
      return is_inner ? Vec3{shift(at.x), shift(at.y), 0} : Vec3{};
    };
  }
};

enum class WaveDirection { both, horizontal, vertical };
constexpr std::string_view names_of(WaveDirection) { return "both horizontal vertical"; }

struct Waves final : PointEffect {
  Wave wave{.amplitude = {20}};
  WaveDirection direction = WaveDirection::both;

  Waves() : PointEffect({16, 12}) {}

  void describe(Table& table) override {
    PointEffect::describe(table);
    wave.declare(table, "How far a point moves across the wave's path.");
    table.add("direction", direction,
              "The way that waves travel; a horizontal one moves points up and down.");
  }

  void fit_to_loop(LoopFit& fit, const Seam& seam) override { wave.fit_to_loop(fit, seam); }

  Displacement displacement(const EffectMoment& moment, Vec2 /*size*/) const override {
    return [this, shift = wave.at(moment)](Vec2 at, Vec2 /*rest*/) {
      const double sideways = direction == WaveDirection::horizontal ? 0 : shift(at.y);
      return Vec3{sideways, direction == WaveDirection::vertical ? 0 : shift(at.x + sideways), 0};
    };
  }
};

struct WavesTiles final : TileEffect {
  Wave wave{.amplitude = {120}};

  WavesTiles() : TileEffect({16, 12}) {}

  void describe(Table& table) override {
    TileEffect::describe(table);
    wave.declare(table, "How far a tile rises towards the viewer.");
  }

  void fit_to_loop(LoopFit& fit, const Seam& seam) override { wave.fit_to_loop(fit, seam); }

  TileMotion motion(const EffectMoment& moment, Vec2 /*size*/) const override {
    return [height = wave.at(moment)](const Tile& tile) {
      return TileMove{.offset = {0, 0, height(tile.corner.x + tile.corner.y)}};
    };
  }
};

struct JumpTiles final : TileEffect {
  Amplitude amplitude{30};
  double waves = 2;

  JumpTiles() : TileEffect({16, 12}) {}

  void describe(Table& table) override {
    TileEffect::describe(table);
    amplitude.declare(table, "How far a tile jumps towards the viewer.");
    declare_waves(table, waves);
  }

  void fit_to_loop(LoopFit& fit, const Seam& seam) override {
    fit_swing_to_loop(amplitude, waves, fit, seam);
  }

  TileMotion motion(const EffectMoment& moment, Vec2 /*size*/) const override {
    const double height = amplitude.at(moment) * maths::heading(360 * waves * moment.progress).y;
    return [height](const Tile& tile) {
      return TileMove{.offset = {0, 0, (tile.column + tile.row) % 2 == 0 ? height : -height}};
    };
  }
};

}  // namespace

std::vector<EffectType> wave_effects() {
  return {
      EffectType::of<Waves3d>("waves_3d", Idle::remove,
                              "A swell in depth that rolls to the bottom left, as on a flag."),
      EffectType::of<Liquid>("liquid", Idle::remove,
                             "Waves that squeeze and stretch the picture inside a fixed edge."),
      EffectType::of<Waves>("waves", Idle::remove, "Waves that sway the picture within its plane."),
      EffectType::of<WavesTiles>("waves_tiles", Idle::remove, "Flat tiles that ride a swell in depth."),
      EffectType::of<JumpTiles>("jump_tiles", Idle::remove,
                                "A chequerboard whose two colours of tile jump in turn."),
  };
}

}  // namespace fxreel
