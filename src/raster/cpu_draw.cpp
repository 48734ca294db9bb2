#include "raster/cpu_draw.hpp"

#include <bit>
#include <map>
#include <numbers>

#include "draw/step_call.hpp"
#include "draw/uniforms.hpp"
#include "raster/facet.hpp"

// Highway compiles this file once for each instruction set and picks one at run time. Only AVX2 gets the
// parts.
#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (~(HWY_AVX2 | HWY_EMU128 | HWY_SCALAR))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/cpu_draw.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if HWY_TARGET == HWY_AVX2
#include <hwy/contrib/math/math-inl.h>
#endif

HWY_BEFORE_NAMESPACE();
#if HWY_TARGET == HWY_AVX2
// Each needs those before it.
// clang-format off
#include "raster/simd/lanes.hpp"
#include "raster/simd/sampling.hpp"
#include "raster/simd/brush.hpp"
#include "raster/simd/fragment.hpp"
#include "raster/simd/surfaces.hpp"
#include "raster/simd/sprites.hpp"
#include "raster/simd/transfers.hpp"
#include "raster/simd/lights.hpp"
#include "raster/simd/blurs.hpp"
#include "raster/simd/filters.hpp"
// clang-format on
#endif

namespace fxreel::HWY_NAMESPACE {

bool has_eight_lanes() { return HWY_TARGET == HWY_AVX2; }

#if HWY_TARGET != HWY_AVX2
void clear_area(const TexelGrid& /*target*/, const PixelRect& /*area*/, Premultiplied /*color*/) {
  HWY_ABORT("this needs AVX2");
}
void draw_pass(const DrawPass& /*pass*/, const TexelGrid& /*target*/, std::span<const CpuInput> /*inputs*/) {
  HWY_ABORT("this needs AVX2");
}
void widen(const TexelGrid& /*halves*/, std::span<Premultiplied> /*floats*/) { HWY_ABORT("this needs AVX2"); }
#else

/// Makes the shader for each kind of paint, and draws with it.
struct Dispatch : Draw {
  const Paint& paint = pass.paint;

  template <class Other>
  void operator()(const Other& /*other*/) const {
    HWY_ABORT("the CPU cannot draw this");
  }

  void operator()(shader::Solid /*solid*/) const { shade(*this, SolidShader{EdgeCoverage(paint)}); }
  void operator()(shader::Copy /*copy*/) const {
    grid(0).holds_bytes() ? shade(*this, CopyBytesShader{{}, grid(0)})
                          : shade(*this, CopyShader{{}, grid(0)});
  }
  void operator()(shader::Resolve /*resolve*/) const { shade(*this, ResolveShader{{}, grid(0)}); }
  void operator()(shader::Matte matte) const {
    shade(*this, MatteShader{{}, grid(0), grid(1), grid(2), matte});
  }
  void operator()(shader::Sprite sprite) const {
    shade(*this, ShapeShader{{sprite.shape, sprite.stretched}, false});
  }

  void operator()(shader::Accumulate /*sum*/) const {
    shade(*this, AccumulateShader{
                     {}, grid(0), static_cast<float>(grid(0).width) / static_cast<float>(target.width)});
  }

  void operator()(shader::Mask mask) const {
    shade(*this,
          MaskShader{{}, *inputs[0].mask, static_cast<int>(mask.corner.x), static_cast<int>(mask.corner.y)});
  }

  void operator()(const shader::Image& image) const {
    const Float4 scroll = packed(image.flow ? image.flow->offset : Vec2{});
    if (paint.back || !grid(0).holds_bytes())
      return shade(*this,
                   TwoSidedImageShader{Sampler(inputs[0]), EdgeCoverage(paint), Reverse(paint), scroll});
    shade(*this, ImageShader{Sampler(inputs[0]), EdgeCoverage(paint), scroll});
  }

  void operator()(const shader::Warp& warp) const {
    const WarpMap map{{packed(warp.axes[0]), packed(warp.axes[1]), packed(warp.axes[2])},
                      packed(warp.inset.value_or(Vec2{-1e6, -1e6}))};
    if (paint.back || !grid(0).holds_bytes())
      return shade(*this, TwoSidedWarpShader{Sampler(inputs[0]), EdgeCoverage(paint), Reverse(paint), map});
    shade(*this, WarpShader{Sampler(inputs[0]), EdgeCoverage(paint), map});
  }

  void operator()(const shader::Gradient& gradient) const {
    std::vector<Float4> spans;
    for (std::size_t i = 1; i < gradient.stops.size(); ++i)
      spans.push_back(float4(gradient.stops[i - 1].at,
                             1 / std::max(gradient.stops[i].at - gradient.stops[i - 1].at, 1e-6)));
    shade(*this, GradientShader{gradient, spans, EdgeCoverage(paint), target.holds_bytes()});
  }

  void operator()(const shader::Strip& strip) const {
    shade(*this, StripShader{static_cast<float>(strip.softness), static_cast<float>(strip.core),
                             packed(strip.core_color)});
  }

  void operator()(const shader::TexturedSprite& sprite) const {
    sprite.cells ? shade(*this, FlipBookShader{Sampler(inputs[0]), *sprite.cells, false})
                 : shade(*this, TexturedSpriteShader{Sampler(inputs[0])});
  }

  void operator()(const shader::Particle& particle) const {
    if (const auto* book = std::get_if<shader::Particle::Book>(&particle.art))
      return shade(*this, FlipBookShader{Sampler(inputs[0]), book->cells, true});
    shade(*this, ShapeShader{{std::get<SpriteShape>(particle.art), true}, true});
  }

  void operator()(const shader::Light& light) const {
    const shader::Light::Cone cone = light.cone.value_or(shader::Light::Cone());
    shade(*this, LightShader{light.textured ? std::optional(Sampler(inputs.back())) : std::nullopt,
                             light.shadowed ? &grid(0) : nullptr,
                             float4(light.intensity, light.falloff, cone.half_angle, cone.feather),
                             light.cone.has_value()});
  }

  void operator()(const shader::Shadow& shadow) const {
    for_each_facet(pass.geometry, pass.area, 1, [&](const Facet& facet) HWY_ATTR {
      ShadowRows(shadow, facet).draw(facet, target, pass.area);
    });
  }

  void operator()(const shader::Lit& lit) const {
    const auto* darkness = std::get_if<shader::Darkness>(&lit.kind);
    const Float4 color = darkness != nullptr ? packed(darkness->color)
                                             : float4(0, 0, 0, std::get<shader::Glow>(lit.kind).brightness);
    shade(*this, LitShader{{},
                           grid(0),
                           grid(1),
                           float4(lit.map_scale.x * grid(1).width, lit.map_scale.y * grid(1).height),
                           color,
                           darkness == nullptr,
                           darkness != nullptr && darkness->covers_empty_pixels});
  }

  void operator()(const shader::Blur& blur) const {
    std::vector<Float4> taps;
    taps.reserve(blur.taps.size());
    for (const shader::Blur::Tap& tap : blur.taps) taps.push_back(packed(tap.offset, {tap.weight, 0}));
    const Stencil stencil(blur, grid(0));
    shade(*this, BlurShader{{},
                            {grid(0), blur.level},
                            blur.coarser ? std::optional(LevelReader(grid(1), *blur.coarser)) : std::nullopt,
                            taps,
                            blur.threshold ? std::optional(packed(*blur.threshold)) : std::nullopt,
                            stencil});
  }

  void operator()(const shader::Filter& filter) const { FilterRows(*this, filter).draw(); }
};

void draw_pass(const DrawPass& pass, const TexelGrid& target, std::span<const CpuInput> inputs) {
  std::visit(Dispatch{{pass, target, inputs}}, pass.paint.shader);
}

void clear_area(const TexelGrid& target, const PixelRect& area, Premultiplied color) {
  const Brush brush(target, Blend::replace(), 1);
  const std::uint32_t pixel = hn::GetLane(pixels_of(levels_of(colors(color))));
  for (int y = area.y; y < area.y + area.height; ++y) {
    if (target.holds_bytes()) {
      std::fill_n(target.bytes_at(area.x, y), area.width, pixel);
      continue;
    }
    for (int x = 0; x < area.width; x += lanes) brush.paint(colors(color), area.x + x, y, area.width - x);
  }
}

void widen(const TexelGrid& halves, std::span<Premultiplied> floats) {
  auto next = floats.begin();
  for (int y = 0; y < halves.height; ++y) {
    for (int x = 0; x < halves.width; x += lanes) {
      const Colors color = texels_at(halves, x, y);
      std::array<Premultiplied, lanes> run;
      hn::StoreInterleaved4(color.r.v, color.g.v, color.b.v, color.a.v, FloatTag(), &run.front().r);
      next = std::copy_n(run.begin(), std::min(lanes, halves.width - x), next);
    }
  }
}
#endif

}  // namespace fxreel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fxreel {

HWY_EXPORT(has_eight_lanes);
HWY_EXPORT(clear_area);
HWY_EXPORT(draw_pass);
HWY_EXPORT(widen);

bool cpu_can_draw() { return HWY_DYNAMIC_DISPATCH(has_eight_lanes)(); }

void clear_on_cpu(const TexelGrid& target, const PixelRect& area, Premultiplied color) {
  HWY_DYNAMIC_DISPATCH(clear_area)(target, area, color);
}

void draw_on_cpu(const DrawPass& pass, const TexelGrid& target, std::span<const CpuInput> inputs) {
  HWY_DYNAMIC_DISPATCH(draw_pass)(pass, target, inputs);
}

void widen_on_cpu(const TexelGrid& halves, std::span<Premultiplied> floats) {
  HWY_DYNAMIC_DISPATCH(widen)(halves, floats);
}

}  // namespace fxreel
#endif
