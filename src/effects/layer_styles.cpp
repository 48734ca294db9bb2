#include "draw/filter_view.hpp"
#include "effects/filter_effect.hpp"

namespace fxreel {
namespace {

// What is laid behind a layer's silhouette.

struct LayerStyle : FilterEffect {
  FilterTraits filter_traits() const final { return {.reads_silhouette = true}; }
};

struct OutlineEffect final : LayerStyle {
  Animated<Color> color = Color{};
  Animated<double> width = 2;
  Animated<double> threshold = 0.5;

  void describe(Table& table) override {
    table.add("color", color, "Its colour.");
    table.add("width", width, "How far it reaches beyond the picture.")
        .unit(Unit::points)
        .within(0, limits::outline_width);
    table.add("threshold", threshold, "The alpha at which a soft picture counts as beginning.")
        .within(0.01, 1);
    FilterEffect::describe(table);
  }

  Filter filter(const EffectMoment& moment, const FilterView& view) const override {
    constexpr double widest = 2000;  // pixels; half floats count no farther
    const double pixels =
        std::min(width.at(moment.time) * strength(moment) * view.pixels_per_own_point, widest);
    if (pixels < 0.01) return {};
    // A hairline is drawn a pixel wide and fainter.
    return {DilationKernel{std::max(pixels, 1.0), threshold.at(moment.time)},
            {filter_step::Halo{color.at(moment.time).faded(std::min(pixels, 1.0)).premultiplied()}}};
  }
};

struct GlowEffect final : LayerStyle {
  Animated<Color> color = Color::white();
  Animated<double> radius = 8;
  Animated<double> intensity = 1.5;

  void describe(Table& table) override {
    table.add("color", color, "Its colour.");
    table.add("radius", radius, "The standard deviation of the wider of its two halos.").length();
    table.add("intensity", intensity, "Multiplies its opacity, which thin shapes need.").within(0, 100);
    FilterEffect::describe(table);
  }

  Filter filter(const EffectMoment& moment, const FilterView& view) const override {
    const double gain = intensity.at(moment.time) * strength(moment);
    if (gain <= 0) return {};
    const double deviation = radius.at(moment.time) * view.pixels_per_own_point;
    return {BlurKernel{.gaussians = {{deviation, 0.6}, {deviation / 3, 0.4}}},
            {filter_step::Halo{color.at(moment.time).premultiplied(), gain}}};
  }
};

struct DropShadowEffect final : LayerStyle {
  Animated<Color> color = Color{0, 0, 0, 0.6};
  Animated<Vec2> offset = Vec2{4, -4};
  Animated<double> blur = 3;

  void describe(Table& table) override {
    table.add("color", color, "Its colour.");
    table.add("offset", offset, "From the picture, in the layer's space.").unit(Unit::points);
    table.add("blur", blur, "The standard deviation of its soft edge.").length();
    FilterEffect::describe(table);
  }

  Filter filter(const EffectMoment& moment, const FilterView& view) const override {
    const Color shade = color.at(moment.time).faded(strength(moment));
    if (shade.a <= 0) return {};
    const Vec2 shift = view.pixels_along(offset.at(moment.time));
    return {BlurKernel{.gaussians = {{blur.at(moment.time) * view.pixels_per_own_point}}},
            {filter_step::Halo{shade.premultiplied(), 1, shift}},
            length(shift)};
  }
};

}  // namespace

std::vector<EffectType> layer_style_effects() {
  return {
      EffectType::of<OutlineEffect>("outline", Idle::hold, "Draws a line around all that the layer shows."),
      EffectType::of<GlowEffect>("glow", Idle::hold, "Lays a soft halo of one colour behind the layer."),
      EffectType::of<DropShadowEffect>("drop_shadow", Idle::hold, "Lays the layer's shadow behind it."),
  };
}

}  // namespace fxreel
