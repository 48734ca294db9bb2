#include "layers/emitter_blend.hpp"

#include "base/vector_image.hpp"

namespace fxreel {
namespace {

/// A game's screen has an alpha of 1, whatever ours has.
Factor on_opaque_screen(GameFactor factor) {
  switch (factor) {
    case GameFactor::one:
    case GameFactor::dst_alpha: return Factor::one;
    case GameFactor::src_color: return Factor::source_color;
    case GameFactor::one_minus_src_color: return Factor::one_minus_source_color;
    case GameFactor::src_alpha: return Factor::source_alpha;
    case GameFactor::one_minus_src_alpha: return Factor::one_minus_source_alpha;
    case GameFactor::dst_color: return Factor::destination_color;
    case GameFactor::one_minus_dst_color: return Factor::one_minus_destination_color;
    case GameFactor::zero:
    case GameFactor::one_minus_dst_alpha:
    case GameFactor::src_alpha_saturate: break;
  }
  return Factor::zero;
}

}  // namespace

GameBlend::GameBlend(GameFactor source, GameFactor destination) {
  Blend::Pair pair{on_opaque_screen(source), on_opaque_screen(destination)};
  // With the source's factor worked into texture and colour, the common pairs become our own `normal` and
  // `add`, under which small sprites keep their light.
  weighs_texels_ = pair.source == Factor::source_alpha &&
                   (pair.destination == Factor::one || pair.destination == Factor::one_minus_source_alpha);
  weighs_color_ =
      weighs_texels_ || (source == GameFactor::one && destination == GameFactor::one_minus_src_alpha);
  if (weighs_texels_) pair.source = Factor::one;
  // What only adds to or multiplies the background covers none of it.
  const bool covers = pair.destination != Factor::one && pair.source != Factor::destination_color;
  blend_ = {pair, covers ? Blend::Pair{} : Blend::Pair{Factor::zero, Factor::one}};
}

bool GameBlend::fades() const { return blend_ == Blend::normal() || blend_ == Blend::of(BlendMode::add); }

Color GameBlend::tint(Color color) const {
  if (weighs_color_) return color;
  if (blend_ == Blend::of(BlendMode::add)) return {color.r, color.g, color.b, 1};
  // The batch multiplies by alpha, which the game does not do here.
  const double alpha = std::max(color.a, 1e-4);
  return {color.r / alpha, color.g / alpha, color.b / alpha, alpha};
}

Texture GameBlend::prepared(const Texture& texture) const {
  if (!weighs_texels_) return texture;
  Texture weighed{texture.image, Hasher().add(texture.key).add("weighed twice").finish()};
  premultiply(weighed.image);
  if (const std::shared_ptr<const VectorImage>& vector = texture.vector) {
    weighed.vector =
        std::make_shared<const VectorImage>(vector->size(), weighed.key, [vector](const RasterPart& part) {
          Image image = vector->draw(part);
          premultiply(image);
          return image;
        });
  }
  return weighed;
}

}  // namespace fxreel
