#include "base/maths.hpp"
#include "draw/filter_view.hpp"
#include "effects/filter_effect.hpp"

namespace fxreel {
namespace {

// Filters that draw a picture out along lines.

constexpr double least_streak = 0.05;  // pixels

Vec2 center_pixel(const Center& center, const EffectMoment& moment, const FilterView& view) {
  if (!view.box.has_area()) return {};
  Projected point = view.box.at(center.at(moment, view.size) * reciprocal(view.size));
  point.w = std::max(point.w, nearest_w);
  return point.pixel();
}

struct AberrationEffect final : FilterEffect {
  Animated<double> amount = 3;
  std::optional<Animated<double>> angle;
  Center center;

  void describe(Table& table) override {
    table.add("amount", amount, "How far red and blue each move at the corners, or with `angle` everywhere.")
        .unit(Unit::points);
    table.add("angle", angle, "Moves red this way and blue the other.")
        .unit(Unit::degrees)
        .otherwise("away from `center`");
    center.declare(table);
    FilterEffect::describe(table);
  }

  Filter filter(const EffectMoment& moment, const FilterView& view) const override {
    const double points = amount.at(moment.time) * strength(moment);
    if (std::abs(points) * view.pixels_per_own_point < least_streak) return {};
    if (angle) {
      const Vec2 shift = view.pixels_along(maths::heading(angle->at(moment.time)) * points);
      return {.steps = {filter_step::Aberration{.shift = shift}}, .shift = length(shift)};
    }
    const filter_step::Aberration step{center_pixel(center, moment, view),
                                       std::clamp(2 * points / length(view.size), -1.0, 1.0)};
    return {.steps = {step},
            .shift = StreakKernel{.center = step.center, .zoom = 1 - std::abs(step.spread)}.reach(
                view.box.screen())};
  }
};

struct DirectionalBlurEffect final : FilterEffect {
  Animated<double> distance = 20;
  Animated<double> angle = 0;

  void describe(Table& table) override {
    table.add("length", distance, "How long a streak each point becomes.").length();
    table.add("angle", angle, "Which way the streaks lie, in the layer's space.").unit(Unit::degrees);
    FilterEffect::describe(table);
  }

  Filter filter(const EffectMoment& moment, const FilterView& view) const override {
    const Vec2 way = view.pixels_along(maths::heading(angle.at(moment.time)) *
                                       (distance.at(moment.time) * strength(moment)));
    if (length(way) < least_streak) return {};
    return {StreakKernel{.length = way}, {filter_step::Blur{}}};
  }
};

struct ZoomBlurEffect final : FilterEffect {
  Animated<double> amount = 0.15;
  Center center;

  void describe(Table& table) override {
    table.add("amount", amount, "The share of the way to the centre that each pixel takes in.")
        .within(0, 0.95);
    center.declare(table);
    FilterEffect::describe(table);
  }

  Filter filter(const EffectMoment& moment, const FilterView& view) const override {
    const StreakKernel kernel{.center = center_pixel(center, moment, view),
                              .zoom = 1 - amount.at(moment.time) * strength(moment)};
    if (kernel.reach(view.box.screen()) < least_streak) return {};
    return {kernel, {filter_step::Blur{}}};
  }
};

struct LightRaysEffect final : FilterEffect {
  Animated<double> intensity = 1.5;
  Animated<double> reach = 0.7;
  Animated<double> threshold = 0.4;
  Animated<Color> color = Color::white();
  Center center;

  void describe(Table& table) override {
    table.add("intensity", intensity, "How bright the rays are.").within(0, 100);
    table.add("reach", reach, "The share of the way to the centre from which a pixel gets light.")
        .within(0, 0.95);
    table.add("threshold", threshold, "Nothing casts rays whose brightest channel is below this.")
        .within(0, 100);
    table.add("color", color, "Tints the rays.");
    center.declare(table);
    FilterEffect::describe(table);
  }

  Filter filter(const EffectMoment& moment, const FilterView& view) const override {
    constexpr double knee = 0.3;
    constexpr double falloff = 0.1;  // at a ray's end
    const Color tint = color.at(moment.time);
    const double gain = intensity.at(moment.time) * strength(moment) * tint.a;
    if (gain <= 0) return {};
    const double from = threshold.at(moment.time);
    return {StreakKernel{{},
                         center_pixel(center, moment, view),
                         1 - reach.at(moment.time),
                         falloff,
                         LightThreshold{from, from + knee}},
            {filter_step::Rays{tint * gain}}};
  }
};

}  // namespace

std::vector<EffectType> streak_effects() {
  return {
      EffectType::of<AberrationEffect>("chromatic_aberration", Idle::hold,
                                       "Parts the colours, as a cheap lens or a glitch does."),
      EffectType::of<DirectionalBlurEffect>("directional_blur", Idle::hold,
                                            "Smears the picture along one direction."),
      EffectType::of<ZoomBlurEffect>("zoom_blur", Idle::hold, "Smears the picture away from a centre."),
      EffectType::of<LightRaysEffect>("light_rays", Idle::hold,
                                      "Draws shafts of light from the bright parts, away from a centre."),
  };
}

}  // namespace fxreel
