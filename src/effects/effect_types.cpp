#include "effects/effect_types.hpp"

#include "base/text.hpp"

namespace fxreel {

// Each is defined in its family's own file.
std::vector<EffectType> wave_effects();
std::vector<EffectType> radial_effects();
std::vector<EffectType> field_effects();
std::vector<EffectType> shake_effects();
std::vector<EffectType> turn_effects();
std::vector<EffectType> tile_effects();
std::vector<EffectType> optical_effects();
std::vector<EffectType> grade_effects();
std::vector<EffectType> layer_style_effects();
std::vector<EffectType> streak_effects();
std::vector<EffectType> color_map_effects();
std::vector<EffectType> pixel_art_effects();
std::vector<EffectType> dissolve_effects();
std::vector<EffectType> shader_effects();

std::span<const EffectType> effect_types() {
  static const std::vector<EffectType> types = [] {
    std::vector<EffectType> all;
    for (const auto family :
         {wave_effects, radial_effects, field_effects, shake_effects, turn_effects, tile_effects,
          optical_effects, grade_effects, layer_style_effects, streak_effects, color_map_effects,
          pixel_art_effects, dissolve_effects, shader_effects})
      std::ranges::copy(family(), std::back_inserter(all));
    return all;
  }();
  return types;
}

const EffectType* find_effect_type(std::string_view name) {
  const std::span<const EffectType> types = effect_types();
  const auto found = std::ranges::find(types, lower_case(trimmed(name)), &EffectType::name);
  return found != types.end() ? &*found : nullptr;
}

}  // namespace fxreel
