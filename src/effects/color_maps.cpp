#include <fmt/format.h>

#include "draw/filter_view.hpp"
#include "effects/cube_file.hpp"
#include "effects/filter_effect.hpp"
#include "param/named_file.hpp"
#include "world/color_ramp.hpp"

namespace fxreel {
namespace {

// Filters that give each pixel a colour from a table.

enum class MapLevel { luma, alpha };
constexpr std::string_view names_of(MapLevel) { return "luma alpha"; }

struct GradientMapEffect final : FilterEffect {
  ColorRamp ramp;
  MapLevel by = MapLevel::luma;

  void describe(Table& table) override {
    ramp.describe(table, "From the lowest level to the highest.");
    table.add("by", by, "The level: a pixel's brightness, or its alpha, which the colours' then replaces.");
    FilterEffect::describe(table);
  }

  void check(Findings& findings) const override { ramp.check(findings); }
  FilterTraits filter_traits() const override { return {.reads_silhouette = by == MapLevel::alpha}; }

  Filter filter(const EffectMoment& moment, const FilterView& /*view*/) const override {
    if (strength(moment) <= 0) return {};
    return {
        .steps = {filter_step::GradientMap{ramp.at(moment.time), by == MapLevel::alpha, strength(moment)}}};
  }
};

struct ToonShade {
  Animated<Color> color = Color{0, 0, 0, 0.3};
  Animated<Vec2> offset = Vec2{-4, 6};

  void describe(Table& table) {
    table.add("color", color, "It lies over the side that faces away from the light.");
    table.add("offset", offset, "Towards the light, and as long as the shade is thick.").unit(Unit::points);
  }
};

struct ThresholdEffect final : FilterEffect {
  Animated<double> level = 0.4;
  Animated<double> radius = 2;
  std::vector<Animated<Color>> colors;
  std::vector<double> levels;
  std::optional<ToonShade> shade;

  void describe(Table& table) override {
    constexpr std::size_t most_bands = 8;
    table.add("level", level, "The alpha at which the solid shape begins.").within(0.01, 1);
    table.add("radius", radius, "Blurs the picture first, which joins what lies this near.").length();
    table.add("colors", colors, "Flat bands, from the rim inwards. Each takes its own keyframes.")
        .items({1, most_bands})
        .otherwise("the picture's own");
    table.add("levels", levels, "Where each band after the first begins.")
        .within(0, 1)
        .items({1, most_bands - 1})
        .otherwise("evenly spaced");
    table.add("shade", shade, "A flat shadow, as on cartoon smoke.").otherwise("none");
    FilterEffect::describe(table);
  }

  void check(Findings& findings) const override {
    if (!levels.empty() && levels.size() + 1 != colors.size())
      findings.error("levels", fmt::format("there are {} levels, which need {} colours", levels.size(),
                                           levels.size() + 1));
    if (!std::ranges::is_sorted(levels)) findings.error("levels", "levels must be in rising order");
  }

  FilterTraits filter_traits() const override { return {.reads_silhouette = true}; }

  Filter filter(const EffectMoment& moment, const FilterView& view) const override {
    filter_step::Threshold step{.keeps_colors = colors.empty(), .share = strength(moment)};
    if (step.share <= 0) return {};
    const double first = level.at(moment.time);
    step.bands.push_back(
        {first, (colors.empty() ? Color::white() : colors.front().at(moment.time)).premultiplied()});
    for (std::size_t i = 1; i < colors.size(); ++i) {
      const double even = mix(first, 1.0, static_cast<double>(i) / static_cast<double>(colors.size()));
      step.bands.push_back({std::max(first, levels.empty() ? even : levels[i - 1]),
                            colors[i].at(moment.time).premultiplied()});
    }
    if (shade) {
      step.shade = shade->color.at(moment.time).premultiplied();
      step.to_light = view.pixels_along(shade->offset.at(moment.time));
    }
    const double shift = length(step.to_light) + 1;
    return {BlurKernel{.gaussians = {{radius.at(moment.time) * view.pixels_per_own_point}}},
            {std::move(step)},
            shift};
  }
};

struct LutEffect final : FilterEffect {
  NamedFile<CubeFile> file;
  Animated<double> amount = 1;

  void describe(Table& table) override {
    table.add("file", file, "Its table, relative to the scene.").required();
    table.add("amount", amount, "How far it takes the picture there.").within(0, 1);
    FilterEffect::describe(table);
  }

  Filter filter(const EffectMoment& moment, const FilterView& /*view*/) const override {
    filter_step::Lut step = file.content->lut;
    step.share = amount.at(moment.time) * strength(moment);
    if (step.share <= 0) return {};
    return {.steps = {step}, .table = file.content->table};
  }
};

}  // namespace

std::vector<EffectType> color_map_effects() {
  return {
      EffectType::of<GradientMapEffect>("gradient_map", Idle::hold,
                                        "Colours each pixel by its brightness or its alpha."),
      EffectType::of<ThresholdEffect>(
          "threshold", Idle::hold,
          "Joins soft particles into one shape with a hard edge, as toon smoke or liquid."),
      EffectType::of<LutEffect>("lut", Idle::hold, "Grades the colours by a look-up table."),
  };
}

}  // namespace fxreel
