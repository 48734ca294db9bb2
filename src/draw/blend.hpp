#pragma once

#include <cstdint>
#include <string_view>

namespace fxreel {

/// Those from `overlay` to `exclusion` are as in the W3C's "Compositing and Blending".
enum class BlendMode : std::uint8_t {
  normal,
  add,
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
  subtract,
  erase
};
constexpr std::string_view names_of(BlendMode) {
  return "normal add multiply screen overlay darken lighten color_dodge color_burn hard_light soft_light "
         "difference exclusion subtract erase";
}

enum class Factor : std::uint8_t {
  zero,
  one,
  source_color,
  one_minus_source_color,
  source_alpha,
  one_minus_source_alpha,
  destination_color,
  one_minus_destination_color,
  one_minus_destination_alpha,
  one_minus_opacity,  // the draw's own opacity, whatever the pixel
};

/// result = source * factor + destination * factor, on premultiplied colour.
struct Blend {
  struct Pair {
    Factor source = Factor::one;
    Factor destination = Factor::one_minus_source_alpha;
    bool operator==(const Pair&) const = default;
  };

  Pair color;
  Pair alpha;
  /// A mode that no factors give. What has one is drawn apart with the factors, and a shader then blends it.
  BlendMode formula = BlendMode::normal;

  static constexpr Blend both(Pair pair) { return {pair, pair}; }
  static constexpr Blend normal() { return {}; }
  static constexpr Blend replace() { return both({Factor::one, Factor::zero}); }
  static constexpr Blend of(BlendMode mode) {
    constexpr Pair keep{Factor::zero, Factor::one};
    switch (mode) {
      // Light covers nothing, so it leaves alpha alone and stays additive when its group is composited.
      case BlendMode::add: return {{Factor::one, Factor::one}, keep};
      case BlendMode::multiply: return {{Factor::destination_color, Factor::one_minus_source_alpha}, keep};
      case BlendMode::screen: return {{Factor::one, Factor::one_minus_source_color}, {}};
      case BlendMode::erase: return both({Factor::zero, Factor::one_minus_source_alpha});
      default: return {.formula = mode};
    }
  }
  constexpr Blend factors() const { return {color, alpha}; }
  bool operator==(const Blend&) const = default;
};

}  // namespace fxreel
