#include "effects/grid_effect.hpp"
#include "effects/lattice.hpp"

namespace fxreel {
namespace {

struct Ripple final : PointEffect {
  Wave wave{.amplitude = {160}, .wavelength = short_wavelength};
  Center center;
  Animated<double> radius = 240;

  Ripple() : PointEffect({32, 24}) {}

  void describe(Table& table) override {
    PointEffect::describe(table);
    wave.declare(table, "How far a crest at the centre rises towards the viewer.");
    center.declare(table);
    table.add("radius", radius, "Where the rings have died away.").length();
  }

  void fit_to_loop(LoopFit& fit, const Seam& seam) override { wave.fit_to_loop(fit, seam); }

  Displacement displacement(const EffectMoment& moment, Vec2 size) const override {
    return [height = wave.at(moment), middle = center.at(moment, size), reach = radius.at(moment.time)](
               Vec2 at, Vec2 /*rest*/) {
      const double inside = reach - length(at - middle);
      return inside > 0 ? Vec3{0, 0, height(inside) * (inside / reach) * (inside / reach)} : Vec3{};
    };
  }
};

struct Lens final : PointEffect {
  Amplitude amplitude{0.7};
  Center center;
  Animated<double> radius = 240;

  Lens() : PointEffect({15, 10}) {}

  void describe(Table& table) override {
    PointEffect::describe(table);
    amplitude.declare(table, "The height of the bulge, in radii; below 0 it is a hollow.", Unit::none, 100);
    center.declare(table);
    table.add("radius", radius, "Of the lens.").length();
  }

  void fit_to_loop(LoopFit& fit, const Seam& seam) override { amplitude.carries_over(seam, fit); }

  Displacement displacement(const EffectMoment& moment, Vec2 size) const override {
    const double reach = radius.at(moment.time);
    return [reach, top = amplitude.at(moment) * reach, power = std::abs(amplitude.peak.at(moment.time)),
            middle = center.at(moment, size)](Vec2 at, Vec2 /*rest*/) {
      const double inside = reach - length(at - middle);
      return inside > 0 ? Vec3{0, 0, top * maths::pow(inside / reach, power)} : Vec3{};
    };
  }
};

struct Twirl final : PointEffect {
  Amplitude amplitude{2.5};
  double waves = 1;
  Center center;

  Twirl() : PointEffect({12, 8}) {}

  void describe(Table& table) override {
    PointEffect::describe(table);
    amplitude.declare(table, "The twist, in tenths of a radian for each cell from the middle of the grid.",
                      Unit::none);
    declare_waves(table, waves);
    center.declare(table);
  }

  void fit_to_loop(LoopFit& fit, const Seam& seam) override {
    fit_swing_to_loop(amplitude, waves, fit, seam);
  }

  Displacement displacement(const EffectMoment& moment, Vec2 size) const override {
    const Radians per_cell = 0.1 * amplitude.at(moment) * maths::heading(360 * waves * moment.progress).y;
    const Vec2 cells_per_point = grid().as_vector() * reciprocal(size);
    return [=, pivot = center.at(moment, size)](Vec2 at, Vec2 rest) {
      const Vec2 turn =
          maths::heading(maths::degrees(per_cell * length((rest - size * 0.5) * cells_per_point)));
      const Vec2 arm = at - pivot;
      return at_depth(arm * (turn.x - 1) + left_of(arm) * turn.y);
    };
  }
};

struct Shockwave final : PointEffect {
  Amplitude amplitude{14};
  Animated<double> wavelength = 90;
  Center center;
  std::optional<Animated<double>> radius;

  Shockwave() : PointEffect({96, 64}) {}

  void describe(Table& table) override {
    PointEffect::describe(table);
    amplitude.declare(table, "How far the ring pushes a point at first; it weakens to nothing on its way.");
    declare_wavelength(table, wavelength, "The width of the ring.");
    center.declare(table);
    table.add("radius", radius, "How far the ring travels.").length().otherwise("to the farthest corner");
  }

  void fit_to_loop(LoopFit& fit, const Seam& seam) override {
    const auto is_under_way = [](const std::optional<Playhead>& playhead) {
      return playhead && playhead->progress > Seam::tolerance && playhead->progress < 1 - Seam::tolerance;
    };
    if (is_under_way(seam.end) || is_under_way(seam.start)) Effect::fit_to_loop(fit, seam);
  }

  Displacement displacement(const EffectMoment& moment, Vec2 size) const override {
    constexpr double profile_peak = 3 * std::numbers::sqrt3 / 4;  // of sin(a) * (1 + cos(a))
    const Vec2 middle = center.at(moment, size);
    const Vec2 farthest{std::max(middle.x, size.x - middle.x), std::max(middle.y, size.y - middle.y)};
    const double half_width = wavelength.at(moment.time) / 2;
    const double ring =
        mix(-half_width, radius ? radius->at(moment.time) : length(farthest), moment.progress);
    const double strength = amplitude.at(moment) * std::clamp(1 - moment.progress, 0.0, 1.0) / profile_peak;
    return [=](Vec2 at, Vec2 rest) {
      const double distance = length(at - middle);
      if (std::abs(distance - ring) >= half_width) return Vec3{};
      const Vec2 phase = maths::heading(180 * (distance - ring) / half_width);
      // The push dwindles at the centre, where it has no direction.
      const Vec2 push = (at - middle) * (strength * phase.y * (1 + phase.x) / std::max(distance, half_width));
      return at_depth(push * freedom_at(rest, size, half_width));
    };
  }
};

}  // namespace

std::vector<EffectType> radial_effects() {
  return {
      EffectType::of<Ripple>("ripple", Idle::remove,
                             "Rings in depth that spread from a centre, as on a pond."),
      EffectType::of<Lens>("lens", Idle::hold,
                           "A bulge that magnifies. Keyframes or an envelope animate it."),
      EffectType::of<Twirl>("twirl", Idle::remove,
                            "Twists the picture one way and then the other, most at its rim."),
      EffectType::of<Shockwave>("shockwave", Idle::remove,
                                "One ring of refraction that races out from a blast."),
  };
}

}  // namespace fxreel
