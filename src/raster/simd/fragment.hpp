#pragma once

// A part of raster/cpu_draw.cpp, which has its includes.

namespace fxreel::HWY_NAMESPACE {

/// Eight pixels in a row.
struct Spot {
  HWY_INLINE Floats center_x() const { return counting_from(static_cast<float>(x) + 0.5F); }
  HWY_INLINE float center_y() const { return static_cast<float>(y) + 0.5F; }

  int x;
  int y;
};

/// Eight pixels of a facet, as a fragment shader sees them. What a shader does not ask for is not worked out.
struct Fragment : Spot {
  HWY_INLINE Floats linear(Facet::Value value) const {
    return mul_add(from_origin, facet.across[value], in_row[value]);
  }
  HWY_INLINE Floats operator[](Facet::Value value) const {
    return facet.is_in_perspective ? linear(value) * depth : linear(value);
  }
  HWY_INLINE Colors color() const {
    return {(*this)[Facet::red], (*this)[Facet::green], (*this)[Facet::blue], (*this)[Facet::alpha]};
  }

  const Facet& facet;
  const Facet::Values& in_row;
  Floats from_origin;
  Floats depth;  // w, in perspective
};

/// What every shader is made from.
struct Draw {
  const DrawPass& pass;
  const TexelGrid& target;
  std::span<const CpuInput> inputs;

  const TexelGrid& grid(std::size_t input) const { return inputs[input].levels.front(); }
};

/// What most shaders give: texels, to be multiplied by the fragment's colour and a coverage of up to 1.
struct CoveredTexels {
  Levels texels;
  Floats coverage = 1;
};

/// A facet's one colour in 32,768ths, with which bytes need never become floats.
class EvenTint {
 public:
  explicit EvenTint(const Facet& facet) {
    if (!facet.even_color) return;
    const auto [r, g, b, a] = *facet.even_color;
    holds_ = std::min({r, g, b, a}) >= 0 && std::max({r, g, b, a}) <= 1;
    shares_ = {paired(nearest(r, one), nearest(b, one)), paired(nearest(g, one), nearest(a, one))};
  }

  bool holds() const { return holds_; }

  HWY_INLINE Levels on(const CoveredTexels& source) const {
    const Ints cover = nearest(source.coverage, one);
    const Pairs both = paired(cover, cover);
    return {hn::MulFixedPoint15(source.texels.red_blue, hn::MulFixedPoint15(shares_.red_blue, both)),
            hn::MulFixedPoint15(source.texels.green_alpha, hn::MulFixedPoint15(shares_.green_alpha, both))};
  }

 private:
  static constexpr float one = 32'767;

  Levels shares_{};
  bool holds_ = false;
};

/// A `Shader` has `void begin(const Facet&)` and `bool shade(const Fragment&, Output&)`, which is false for
/// all zeros. The output is `Colors` or `CoveredTexels`. It may have `void begin_row(const Facet&, const
/// Facet::Values&)`, and `void expect(const Facet&)`.
template <class Shader>
HWY_NOINLINE HWY_FLATTEN void shade_facet(const Facet& shared_facet, const Shader& shared_shader,
                                          const Brush& shared_brush, PixelRect area) {
  // Copies, which no store to a pixel can be thought to change.
  const Facet facet = shared_facet;
  const Brush brush = shared_brush;
  Shader shader = shared_shader;
  shader.begin(facet);
  const EvenTint tint(facet);
  const bool stays_bytes = tint.holds() && brush.holds_bytes();
  for (int y = facet.first_row; y < facet.end_row; ++y) {
    const Facet::Span span = facet.span_in(y, area);
    Facet::Values in_row;
    for (std::size_t i = 0; i < in_row.size(); ++i)
      in_row[i] = facet.at[i] + facet.down[i] * static_cast<float>(y - facet.first_row);
    if constexpr (requires { shader.begin_row(facet, in_row); }) shader.begin_row(facet, in_row);
    Floats from_origin = counting_from(static_cast<float>(span.from + 0.5 - facet.origin.x));
    for (int x = span.from; x < span.to; x += lanes, from_origin = from_origin + lanes) {
      brush.expect(x, y + 2);
      Fragment fragment{{x, y}, facet, in_row, from_origin};
      if (facet.is_in_perspective) fragment.depth = 1 / fragment.linear(Facet::nearness);
      if constexpr (requires(Colors & color) { shader.shade(fragment, color); }) {
        Colors color;
        if (shader.shade(fragment, color) || !brush.ignores_clear()) brush.paint(color, x, y, span.to - x);
      } else if (CoveredTexels source{}; shader.shade(fragment, source) || !brush.ignores_clear()) {
        stays_bytes
            ? brush.paint(tint.on(source), x, y, span.to - x)
            : brush.paint(colors(source.texels) * fragment.color() * source.coverage, x, y, span.to - x);
      }
    }
  }
}

template <class Shader>
void shade(const Draw& draw, const Shader& shader) {
  const auto opacity = static_cast<float>(draw.pass.opacity);
  const Brush brush(draw.target, draw.pass.blend, opacity);
  // A folded mesh comes sorted by depth, and so in no order on screen. Each facet waits while its memory is
  // fetched.
  std::optional<Facet> waiting;
  const auto shade_waiting = [&]() HWY_ATTR {
    if (waiting) shade_facet(*waiting, shader, brush, draw.pass.area);
  };
  for_each_facet(draw.pass.geometry, draw.pass.area, opacity, [&](const Facet& facet) HWY_ATTR {
    prefetch_part(draw.target, facet.bounds);
    if constexpr (requires { shader.expect(facet); }) shader.expect(facet);
    shade_waiting();
    waiting = facet;
  });
  shade_waiting();
}

/// For a shader that needs nothing of each facet.
struct PlainShader {
  static void begin(const Facet& /*facet*/) {}
};

/// The smooth edges of a rectangle over which s and t run from 0 to 1.
class EdgeCoverage {
 public:
  explicit EdgeCoverage(const Paint& paint) : is_smooth_(paint.smooth_edges) {}

  void begin(const Facet& facet) {
    if (!is_smooth_) return;
    width_ = static_cast<float>(1 / std::max(fxreel::length(facet.slope_of(Facet::s)), 1e-9));
    height_ = static_cast<float>(1 / std::max(fxreel::length(facet.slope_of(Facet::t)), 1e-9));
    // An edge fades over half a pixel. Most cells of a mesh lie further inside.
    is_smooth_ = facet.inset * std::min(width_, height_) < 2;
  }

  HWY_INLINE Floats at(const Fragment& fragment) const {
    return is_smooth_ ? along(fragment, Facet::s, width_) * along(fragment, Facet::t, height_) : 1;
  }
  /// The fragment's colour, times that.
  HWY_INLINE Colors color_of(const Fragment& fragment) const { return fragment.color() * at(fragment); }

 private:
  static HWY_INLINE Floats along(const Fragment& fragment, Facet::Value value, Floats pixels) {
    const Facet& facet = fragment.facet;
    const Floats place = fragment[value];
    if (facet.is_in_perspective) {
      const Floats slope = length(facet.across[value] - place * facet.across[Facet::nearness],
                                  facet.down[value] - place * facet.down[Facet::nearness]);
      pixels = 1 / max(slope * fragment.depth, 1e-9F);
    }
    return saturated(min((1 - place) * pixels, 0.5F) + min(place * pixels, 0.5F));
  }

  bool is_smooth_;
  float width_ = 1;
  float height_ = 1;
};

/// What covers the reverse side of a mesh.
class Reverse {
 public:
  explicit Reverse(const Paint& paint) : back_(paint.back) {}
  // Rows run downwards here and upwards in GL, whose front faces wind counter-clockwise.
  void begin(const Facet& facet) { shows_ = back_ && facet.winds_clockwise == back_->mirrored; }
  HWY_INLINE Colors over(const Colors& color) const {
    return shows_ ? mul_add(colors(back_->color), color.a, color * (1 - back_->color.a)) : color;
  }

 private:
  std::optional<BackFace> back_;
  bool shows_ = false;
};

HWY_INLINE Floats dither_thresholds(Spot spot) {
  // Bayer's matrix of 8 by 8, with each row twice, so that a run may start anywhere in it.
  static constexpr auto thresholds = [] {
    std::array<std::array<float, 16>, 8> rows{};
    for (unsigned y = 0; y < 8; ++y) {
      for (unsigned column = 0; column < 16; ++column) {
        const unsigned x = column ^ y;
        const unsigned rank = (x & 1U) << 5U | (y & 1U) << 4U | (x & 2U) << 2U | (y & 2U) << 1U |
                              (x & 4U) >> 1U | (y & 4U) >> 2U;
        rows[y][column] = (static_cast<float>(rank) + 0.5F) / 64;
      }
    }
    return rows;
  }();
  return hn::LoadU(FloatTag(),
                   &thresholds[static_cast<std::size_t>(spot.y & 7)][static_cast<std::size_t>(spot.x & 7)]);
}

/// The same as `levels_of(dithered(...))`.
HWY_INLINE Levels dithered_levels(const Colors& color, Spot spot) {
  const Floats threshold = dither_thresholds(spot);
  const auto level = [&](Floats channel)
                         HWY_ATTR { return nearest(floor(mul_add(saturated(channel), 255, threshold))); };
  return {paired(level(color.r), level(color.b)), paired(level(color.g), level(color.a))};
}

HWY_INLINE Colors dithered(const Colors& color, Spot spot) {
  const Floats threshold = dither_thresholds(spot);
  const auto level = [&](Floats channel) HWY_ATTR { return floor(mul_add(channel, 255, threshold)); };
  return Colors{level(color.r), level(color.g), level(color.b), level(color.a)} * (1.0F / 255);
}

}  // namespace fxreel::HWY_NAMESPACE
