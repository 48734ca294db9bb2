#pragma once

// A part of raster/cpu_draw.cpp, which has its includes.

namespace fxreel::HWY_NAMESPACE {

// The shaders of rectangles, meshes, paths and strips. Each follows the file of its name in gl/shaders.

struct SolidShader {
  void begin(const Facet& facet) { edges.begin(facet); }
  HWY_INLINE bool shade(const Fragment& fragment, Colors& out) const {
    out = edges.color_of(fragment);
    return true;
  }

  EdgeCoverage edges;
};

struct ImageShader {
  void begin(const Facet& facet) {
    image.fit_to(facet.slope_of(Facet::u), facet.slope_of(Facet::v));
    edges.begin(facet);
    reverse.begin(facet);
  }
  HWY_INLINE bool shade(const Fragment& fragment, Colors& out) const {
    if (!image.sample(fragment[Facet::u] + scroll[0], fragment[Facet::v] + scroll[1], out)) return false;
    out = reverse.over(out) * edges.color_of(fragment);
    return true;
  }

  Sampler image;
  EdgeCoverage edges;
  Reverse reverse;
  Float4 scroll;
};

struct WarpShader {
  void begin(const Facet& facet) {
    edges.begin(facet);
    reverse.begin(facet);
  }
  HWY_INLINE bool shade(const Fragment& fragment, Colors& out) const {
    const Floats u = clamp(fragment[Facet::u], inset[0], 1 - inset[0]);
    const Floats v = clamp(fragment[Facet::v], inset[1], 1 - inset[1]);
    const auto place = [&](std::size_t axis) HWY_ATTR {
      return mul_add(u, axes[0][axis], mul_add(v, axes[1][axis], axes[2][axis]));
    };
    const Floats nearness = 1 / max(place(2), 1e-6F);
    if (!picture.sample(place(0) * nearness, place(1) * nearness, out)) return false;
    out = reverse.over(out) * edges.color_of(fragment);
    return true;
  }

  Sampler picture;
  EdgeCoverage edges;
  Reverse reverse;
  std::array<Float4, 3> axes;
  Float4 inset;
};

struct GradientShader {
  void begin(const Facet& facet) { edges.begin(facet); }
  HWY_INLINE bool shade(const Fragment& fragment, Colors& out) const {
    const Floats along = gradient.radial ? length(fragment[Facet::u], fragment[Facet::v])
                                         : 0.5F + fragment[Facet::u] + fragment[Facet::v];
    out = colors(gradient.stops.front().color);
    for (std::size_t i = 0; i < spans.size(); ++i)
      out = mix(out, colors(gradient.stops[i + 1].color), saturated((along - spans[i][0]) * spans[i][1]));
    out = out * edges.color_of(fragment);
    if (dithers) out = dithered(out, fragment);
    return true;
  }

  const shader::Gradient& gradient;
  std::span<const Float4> spans;  // where the way to the next colour starts, and one over its length
  EdgeCoverage edges;
  bool dithers;
};

struct MaskShader : PlainShader {
  HWY_INLINE bool shade(const Fragment& fragment, Colors& out) const {
    const std::size_t first =
        PixelSize{mask.size.width, fragment.y - top}.area() + static_cast<std::size_t>(fragment.x - left);
    std::array<std::uint8_t, lanes> bytes{};
    if (first + lanes <= mask.coverage.size()) {
      std::copy_n(&mask.coverage[first], lanes, bytes.begin());
    } else if (first < mask.coverage.size()) {
      std::copy(mask.coverage.begin() + static_cast<std::ptrdiff_t>(first), mask.coverage.end(),
                bytes.begin());
    }
    if (std::bit_cast<std::uint64_t>(bytes) == 0) return false;
    out = fragment.color() *
          (as_floats(hn::PromoteTo(IntTag(), hn::LoadU(hn::Rebind<std::uint8_t, FloatTag>(), bytes.data()))) *
           (1.0F / 255));
    return true;
  }

  const Mask& mask;
  int left;
  int top;
};

struct StripShader {
  void begin(const Facet& facet) {
    pixel = static_cast<float>(std::max(fxreel::length(facet.slope_of(Facet::v)), 1e-9));
  }

  HWY_INLINE Floats line_alpha(Floats away, Floats half_width) const {
    const Floats hard =
        max(min(half_width, away + 0.5F * pixel) - max(0 - half_width, away - 0.5F * pixel), 0) * (1 / pixel);
    if (softness <= 0) return hard;
    const Floats soft = smooth((half_width - away) / max(half_width * softness, pixel));
    return mix(hard * (1 - 0.5F * softness), soft, saturated(half_width * (softness / pixel) - 0.5F));
  }

  HWY_INLINE bool shade(const Fragment& fragment, Colors& out) const {
    const Floats half_width = max(fragment[Facet::s], 1e-9F);
    const Floats away = abs(fragment[Facet::v]);
    out = fragment.color();
    if (core > 0)
      out = mix(out, colors(Float4{core_color[0], core_color[1], core_color[2], 1}) * out.a,
                line_alpha(away, half_width * core) * core_color[3]);
    out = out * line_alpha(away, half_width);
    return true;
  }

  float softness;
  float core;
  Float4 core_color;
  float pixel = 1;
};

}  // namespace fxreel::HWY_NAMESPACE
