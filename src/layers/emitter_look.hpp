#pragma once

#include "draw/painter.hpp"
#include "layers/emitter_blend.hpp"
#include "layers/emitter_motion.hpp"
#include "layers/nameless_image.hpp"

namespace fxreel {

enum class TextureFit { square, width };
constexpr std::string_view names_of(TextureFit) { return "square width"; }

/// How an emitter's particles show.
struct EmitterLook {
  Range size = 32;
  std::optional<Range> end_size;
  Color color = Color::white();
  std::vector<double> color_variance{0, 0, 0, 0};
  std::optional<Color> end_color;
  std::vector<double> end_color_variance{0, 0, 0, 0};
  Range angle;
  std::optional<Range> end_angle;
  bool face_direction = false;
  NamelessImage texture;
  TextureFit texture_fit = TextureFit::square;
  GameFactor blend_source = GameFactor::one;
  GameFactor blend_destination = GameFactor::one_minus_src_alpha;

  void describe(Table& table);

  /// `lived` runs from 0 at birth to 1.
  double size_of(const LiveParticle& particle, double lived) const;
  Color color_of(const LiveParticle& particle, double lived) const;
  Degrees angle_of(const LiveParticle& particle, double lived, const EmitterMotion& motion) const;

  GameBlend blend() const { return {blend_source, blend_destination}; }
  /// With the texture made ready for the blend, which takes a pass over its pixels.
  SpriteStyle sprite_style() const;
};

}  // namespace fxreel
