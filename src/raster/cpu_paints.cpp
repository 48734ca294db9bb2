#include "raster/cpu_draw.hpp"
#include "raster/facet.hpp"

namespace fxreel {

namespace {

/// Tells for each kind of paint whether raster/simd has all that it uses.
struct IsPorted {
  template <class Kind>
  bool operator()(const Kind& /*kind*/) const {
    using namespace shader;
    return std::same_as<Kind, Solid> || std::same_as<Kind, Gradient> || std::same_as<Kind, shader::Sprite> ||
           std::same_as<Kind, TexturedSprite> || std::same_as<Kind, shader::Mask> ||
           std::same_as<Kind, Shadow> || std::same_as<Kind, Lit> || std::same_as<Kind, Blur> ||
           std::same_as<Kind, Copy> || std::same_as<Kind, Accumulate> || std::same_as<Kind, Resolve> ||
           std::same_as<Kind, Matte>;
  }

  // A facet reads one level of mipmaps throughout.
  bool operator()(const shader::Image& image) const {
    return (!image.flow || image.flow->distortion == 0) &&
           (depth_ratio < 1.02 || paint.inputs.front().sampling != Sampling::mipmap);
  }
  bool operator()(const shader::Warp& warp) const { return !warp.share; }
  bool operator()(const shader::Light& /*light*/) const { return depth_ratio == 1; }
  bool operator()(const shader::Strip& strip) const {
    return !strip.textured && !strip.cutoff && strip.flow.distortion == 0 && depth_ratio == 1;
  }

  bool operator()(const shader::Particle& particle) const {
    const auto* book = std::get_if<shader::Particle::Book>(&particle.art);
    return !particle.flow && !particle.erosion && !particle.refraction && depth_ratio == 1 &&
           (book == nullptr || (!book->blends && !book->is_pixel_art));
  }

  bool operator()(const shader::Filter& filter) const {
    const auto is_ported = []<class Step>(const Step& /*step*/) {
      using namespace filter_step;
      return std::same_as<Step, filter_step::Blur> || std::same_as<Step, Bloom> ||
             std::same_as<Step, Vignette> || std::same_as<Step, Matrix> || std::same_as<Step, Power> ||
             std::same_as<Step, Shoulder> || std::same_as<Step, Grain> || std::same_as<Step, Halo>;
    };
    return std::ranges::all_of(filter.steps,
                               [&](const FilterStep& step) { return std::visit(is_ported, step); });
  }

  const Paint& paint;
  double depth_ratio;
};

}  // namespace

bool cpu_can_draw(const DrawPass& pass) {
  const auto is_plain = [](const Input& input) {
    constexpr int longest_side = 16'000;  // so that a place in 256ths of a texel fits a float
    const auto* texture = std::get_if<std::shared_ptr<const Texture>>(&input.source);
    if (texture != nullptr && std::max((*texture)->image.width(), (*texture)->image.height()) > longest_side)
      return false;
    return input.wrap != Wrap::mirror && (!std::holds_alternative<RenderTargetId>(input.source) ||
                                          (input.sampling != Sampling::mipmap && input.wrap == Wrap::clamp));
  };
  const double depth_ratio = depth_ratio_of(pass.geometry);
  return std::isfinite(depth_ratio) && std::ranges::all_of(pass.paint.inputs, is_plain) &&
         std::visit(IsPorted{pass.paint, depth_ratio}, pass.paint.shader);
}

}  // namespace fxreel
