// What a lens and a film do to a picture.

#include <array>
#include <cmath>

#include "draw/filter_view.hpp"
#include "effects/filter_effect.hpp"

namespace fxreel {
namespace {

struct BlurEffect final : FilterEffect {
  Animated<double> radius = 4;

  void describe(Table& table) override {
    table.add("radius", radius, "The standard deviation of its Gaussian, as in CSS.").length();
    FilterEffect::describe(table);
  }

  Filter filter(const EffectMoment& moment, const FilterView& view) const override {
    return Filter::blur(radius.at(moment.time) * strength(moment) * view.pixels_per_own_point);
  }
};

struct BloomEffect final : FilterEffect {
  Animated<double> intensity = 1;
  Animated<double> radius = 32;
  Animated<double> threshold = 0.6;
  Animated<double> knee = 0.3;
  Animated<Color> color = Color::white();

  void describe(Table& table) override {
    table.add("intensity", intensity, "At 1 the glow holds as much light as its source.").within(0, 100);
    table.add("radius", radius, "The standard deviation of the widest of its five halos.").length();
    table
        .add("threshold", threshold,
             "Nothing glows whose brightest channel is below this. White is 1; only `hdr` goes beyond.")
        .within(0, 100);
    table.add("knee", knee, "How far above the threshold a colour glows in full.").within(0, 100);
    table.add("color", color, "Tints the glow.");
    FilterEffect::describe(table);
  }

  Filter filter(const EffectMoment& moment, const FilterView& view) const override {
    const Color tint = color.at(moment.time);
    const double gain = intensity.at(moment.time) * strength(moment) * tint.a;
    if (gain <= 0) return {};
    const double from = threshold.at(moment.time);
    BlurKernel kernel{.threshold = LightThreshold{from, from + knee.at(moment.time)},
                      .finest_level = view.pixels_per_point < 1.5 ? 1 : 2};
    // Each halo is half as wide as the last. Together they fall off as a lens's glare does.
    double deviation = radius.at(moment.time) * view.pixels_per_own_point;
    for (const double weight : {0.26, 0.22, 0.2, 0.18, 0.14}) {
      kernel.gaussians.push_back({deviation, weight});
      deviation /= 2;
    }
    return {std::move(kernel), {filter_step::Bloom{tint * tint * gain}}};
  }
};

struct VignetteEffect final : FilterEffect {
  Animated<double> amount = 0.6;
  Animated<double> radius = 0.35;
  Animated<double> softness = 0.75;
  Animated<Color> color = Color{};
  Center center;
  bool round = false;

  void describe(Table& table) override {
    table.add("amount", amount, "How opaque the shade gets.").within(0, 1);
    table.add("radius", radius, "How far the clear middle reaches, where the way to a corner is 1.")
        .within(0, 10);
    table.add("softness", softness, "How much farther out the shade is full, in the same measure.")
        .within(0, 10);
    table.add("color", color, "The shade's colour.");
    center.declare(table);
    table.add("round", round, "A circle, instead of an oval with the picture's proportions.");
    FilterEffect::describe(table);
  }

  Filter filter(const EffectMoment& moment, const FilterView& view) const override {
    const Color shade = color.at(moment.time).faded(amount.at(moment.time) * strength(moment));
    if (shade.a <= 0 || !view.box.has_area()) return {};
    const Vec2 middle = center.at(moment, view.size) * reciprocal(view.size);
    const Vec2 proportions = round ? view.size : Vec2{1, 1};
    const Vec2 stretch = proportions * (2 / length(proportions));

    // The columns of the map from a pixel to its place, which a layer in perspective makes projective.
    const double scale = 1 / length(view.box.fraction_behind({{}, 1}));
    const auto column = [&](const Projected& axis) {
      const Vec3 fraction = view.box.fraction_behind(axis) * scale;
      return at_depth((fraction.xy() - middle * fraction.z) * stretch, fraction.z);
    };
    const Vec3 x = column({{1, 0}, 0});
    const Vec3 y = column({{0, 1}, 0});
    const Vec3 one = column({{}, 1});
    const Vec2 pixel = view.box.fraction_per_pixel() * stretch;
    const double width = std::max({softness.at(moment.time), pixel.x, pixel.y});
    return {.steps = {filter_step::Vignette{{Vec3{x.x, y.x, one.x}, {x.y, y.y, one.y}, {x.z, y.z, one.z}},
                                            shade.premultiplied(),
                                            radius.at(moment.time),
                                            width,
                                            view.is_whole_scene}}};
  }
};

struct GrainEffect final : FilterEffect {
  Animated<double> amount = 0.03;
  Animated<double> size = 1;
  Animated<double> chroma = 0.2;
  std::optional<double> rate;

  void describe(Table& table) override {
    table.add("amount", amount, "Its standard deviation in middle grey, where white is 1.").within(0, 1);
    table.add("size", size, "From one grain to the next.").unit(Unit::points).within(0.01, 1000);
    table.add("chroma", chroma, "From grey grain at 0 to a separate one for each channel at 1.").within(0, 1);
    table.add("rate", rate, "How often it changes; 0 holds it still.")
        .unit(Unit::per_second)
        .within(0, limits::fps)
        .otherwise("with every frame");
    FilterEffect::describe(table);
  }

  bool is_random() const override { return true; }

  Filter filter(const EffectMoment& moment, const FilterView& view) const override {
    // Grains smaller than a pixel average out within it, as they would if the picture were scaled down.
    const double pixels = size.at(moment.time) * view.pixels_per_point;
    const double deviation = amount.at(moment.time) * strength(moment) * std::min(pixels, 1.0);
    if (deviation <= 0) return {};
    constexpr double slack = 1e-6;  // a change that falls on a frame must not miss it by rounding
    const double tick = std::floor(view.scene_time * rate.value_or(view.frames_per_second) + slack);
    const double seed = std::floor(moment.random.child(static_cast<std::int64_t>(tick)).uniform(0) * 0x1p24);
    const double colored = chroma.at(moment.time);
    return {.steps = {filter_step::Grain{1 / std::max(pixels, 1.0), seed,
                                         deviation * std::sqrt(1 - colored * colored), deviation * colored}}};
  }
};

}  // namespace

std::vector<EffectType> optical_effects() {
  return {
      EffectType::of<BloomEffect>("bloom", Idle::hold, "Makes the bright parts glow."),
      EffectType::of<BlurEffect>("blur", Idle::hold, "Puts the picture out of focus."),
      EffectType::of<VignetteEffect>("vignette", Idle::hold, "Shades the picture towards its corners."),
      EffectType::of<GrainEffect>("grain", Idle::hold, "Adds the grain of film."),
  };
}

}  // namespace fxreel
