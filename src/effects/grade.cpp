#include <cmath>

#include "draw/filter_view.hpp"
#include "effects/filter_effect.hpp"

namespace fxreel {
namespace {

constexpr Vec3 luma_weights{0.2126, 0.7152, 0.0722};
constexpr Vec3 all_channels{1, 1, 1};

constexpr Vec3 channels_of(Color color) { return {color.r, color.g, color.b}; }
constexpr Vec3 each_times(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }

/// Turns a colour about the grey axis and then gives it back its luma.
Vec3 hue_turned(Vec3 color, Degrees angle) {
  const Vec2 turn = maths::heading(angle);
  const Vec3 turned = color * turn.x + cross(all_channels, color) * (turn.y / std::numbers::sqrt3);
  return turned + all_channels * dot(luma_weights, color - turned);
}

struct GradeEffect final : FilterEffect {
  Animated<double> exposure = 0;
  Animated<double> temperature = 0;
  Animated<double> hue = 0;
  Animated<double> saturation = 1;
  Animated<double> contrast = 1;
  Animated<Color> color = Color::white();
  Animated<Color> lift = Color{};
  Animated<double> gamma = 1;
  Animated<double> shoulder = 0;

  void describe(Table& table) override {
    table.add("exposure", exposure, "In stops: 1 doubles the light.").within(-20, 20);
    table.add("temperature", temperature, "From cold blue at -1 to warm orange at 1.").within(-1, 1);
    table.add("hue", hue, "Turns the colours: 120 takes red towards green.").unit(Unit::degrees);
    table.add("saturation", saturation, "0 is grey.").within(0, 10);
    table.add("contrast", contrast, "Stretches the tones about middle grey.").within(0, 10);
    table.add("color", color, "What white becomes; it tints the highlights.");
    table.add("lift", lift, "What black becomes; it tints the shadows.");
    table.add("gamma", gamma, "Above 1 brightens the middle tones and keeps black and white.")
        .within(0.1, 10);
    table
        .add("shoulder", shoulder,
             "Eases the brightest share of the range into white, so that `hdr` never clips.")
        .within(0, 1);
    FilterEffect::describe(table);
  }

  Filter filter(const EffectMoment& moment, const FilterView& /*view*/) const override {
    const double share = strength(moment);
    const auto mapped = [&](Vec3 given) { return mix(given, graded(given, moment.time), share); };
    const Vec3 black = mapped({});
    const Transform map{mapped({1, 0, 0}) - black, mapped({0, 1, 0}) - black, mapped({0, 0, 1}) - black,
                        black};
    Filter filter;
    if (share > 0) filter.steps.emplace_back(filter_step::Matrix{map});
    if (const double exponent = mix(1.0, 1 / gamma.at(moment.time), share); exponent != 1)
      filter.steps.emplace_back(filter_step::Power{exponent});
    if (const double room = shoulder.at(moment.time) * share; room > 1e-6)
      filter.steps.emplace_back(filter_step::Shoulder{room});
    return filter;
  }

 private:
  /// The part that is affine, and so one matrix.
  Vec3 graded(Vec3 given, Seconds time) const {
    constexpr double display_gamma = 2.2;
    const Vec3 balance = all_channels + Vec3{0.2, 0, -0.3} * temperature.at(time);
    const double gain = maths::pow(2, exposure.at(time) / display_gamma) / dot(luma_weights, balance);
    Vec3 result = hue_turned(each_times(given, balance) * gain, hue.at(time));
    result = mix(all_channels * dot(luma_weights, result), result, saturation.at(time));
    result = mix(all_channels * 0.5, result, contrast.at(time));
    const Color high = color.at(time);
    const Color low = lift.at(time);
    const Vec3 white = mix(all_channels, channels_of(high), high.a);
    const Vec3 black = channels_of(low) * low.a;
    return black + each_times(result, white - black);
  }
};

}  // namespace

std::vector<EffectType> grade_effects() {
  return {EffectType::of<GradeEffect>("grade", Idle::hold, "Corrects or tints the colours.")};
}

}  // namespace fxreel
