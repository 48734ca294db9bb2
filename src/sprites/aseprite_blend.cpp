#include "sprites/aseprite_blend.hpp"

#include <algorithm>

namespace fxreel {
namespace {

// The formulas of the W3C's "Compositing and Blending", and three that Aseprite adds.

enum class AsepriteBlend {
  normal,
  multiply,
  screen,
  overlay,
  darken,
  lighten,
  color_dodge,
  color_burn,
  hard_light,
  soft_light,
  difference,
  exclusion,
  hue,
  saturation,
  color,
  luminosity,
  addition,
  subtract,
  divide
};

double hard_light(double base, double light) {
  return light <= 0.5 ? 2 * base * light : 1 - 2 * (1 - base) * (1 - light);
}
double quotient(double behind, double top) {
  return behind <= 0 ? 0 : std::min(behind / std::max(top, 1e-9), 1.0);
}

double soft_light(double behind, double top) {
  const double lifted = behind <= 0.25 ? ((16 * behind - 12) * behind + 4) * behind : std::sqrt(behind);
  return behind + (2 * top - 1) * (top <= 0.5 ? behind * (1 - behind) : lifted - behind);
}

double blended_channel(double behind, double top, AsepriteBlend mode) {
  using enum AsepriteBlend;
  switch (mode) {
    case multiply: return behind * top;
    case screen: return behind + top - behind * top;
    case overlay: return fxreel::hard_light(top, behind);
    case darken: return std::min(behind, top);
    case lighten: return std::max(behind, top);
    case color_dodge: return quotient(behind, 1 - top);
    case color_burn: return 1 - quotient(1 - behind, top);
    case hard_light: return fxreel::hard_light(behind, top);
    case soft_light: return fxreel::soft_light(behind, top);
    case difference: return std::abs(behind - top);
    case exclusion: return behind + top - 2 * behind * top;
    case addition: return std::min(behind + top, 1.0);
    case subtract: return std::max(behind - top, 0.0);
    case divide: return quotient(behind, top);
    default: return top;
  }
}

constexpr Vec3 grey{1, 1, 1};
double lightness(Vec3 c) { return dot(c, {0.3, 0.59, 0.11}); }
double least(Vec3 c) { return std::min({c.x, c.y, c.z}); }
double most(Vec3 c) { return std::max({c.x, c.y, c.z}); }

Vec3 with_lightness(Vec3 c, double level) {
  c = c + grey * (level - lightness(c));
  if (least(c) < 0) c = mix(grey * level, c, level / (level - least(c)));
  return most(c) > 1 ? mix(grey * level, c, (1 - level) / std::max(most(c) - level, 1e-9)) : c;
}

Vec3 with_saturation_of(Vec3 c, Vec3 other) {
  return (c - grey * least(c)) * ((most(other) - least(other)) / std::max(most(c) - least(c), 1e-9));
}

Vec3 blended_color(Vec3 behind, Vec3 top, AsepriteBlend mode) {
  if (mode == AsepriteBlend::hue) return with_lightness(with_saturation_of(top, behind), lightness(behind));
  if (mode == AsepriteBlend::saturation)
    return with_lightness(with_saturation_of(behind, top), lightness(behind));
  if (mode == AsepriteBlend::color) return with_lightness(top, lightness(behind));
  if (mode == AsepriteBlend::luminosity) return with_lightness(behind, lightness(top));
  return {blended_channel(behind.x, top.x, mode), blended_channel(behind.y, top.y, mode),
          blended_channel(behind.z, top.z, mode)};
}

}  // namespace

Pixel blended(Pixel behind, Pixel top, double opacity, std::uint32_t mode) {
  const double cover = top.a / 255.0 * opacity;
  if (cover == 0) return behind;
  if (cover == 1 && (mode == 0 || behind.a == 0)) return top;
  const auto channels = [](Pixel p) { return Vec3{p.r / 255.0, p.g / 255.0, p.b / 255.0}; };
  const double under = behind.a / 255.0;
  const double alpha = cover + under * (1 - cover);
  // Over what is only partly opaque, Aseprite lets the mode count for more than the W3C does.
  const double share = under + (1 - under) * under * cover;
  const Vec3 own = mix(
      channels(top), blended_color(channels(behind), channels(top), static_cast<AsepriteBlend>(mode)), share);
  const Vec3 color = mix(channels(behind), own, cover / alpha);
  const auto level = [](double part) {
    return static_cast<std::uint8_t>(std::lround(std::clamp(part, 0.0, 1.0) * 255));
  };
  return {level(color.x), level(color.y), level(color.z), level(alpha)};
}

}  // namespace fxreel
