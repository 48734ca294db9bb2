#pragma once

// A part of raster/cpu_draw.cpp, which has its includes.

namespace fxreel::HWY_NAMESPACE {

/// Eight pixels of a facet, as a fragment shader sees them. What a shader does not ask for is not worked out.
struct Fragment {
  HWY_INLINE Floats linear(Facet::Value value) const {
    return mul_add(from_origin, facet.across[value], in_row[value]);
  }
  HWY_INLINE Floats operator[](Facet::Value value) const {
    return facet.is_in_perspective ? linear(value) * depth : linear(value);
  }
  HWY_INLINE Colors color() const {
    return {(*this)[Facet::red], (*this)[Facet::green], (*this)[Facet::blue], (*this)[Facet::alpha]};
  }
  HWY_INLINE Floats center_x() const { return counting_from(static_cast<float>(x) + 0.5F); }
  HWY_INLINE float center_y() const { return static_cast<float>(y) + 0.5F; }

  const Facet& facet;
  const Facet::Values& in_row;
  int x;
  int y;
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

/// A `Shader` has `void begin(const Facet&)`, and `bool shade(const Fragment&, Colors&)`, which is false for
/// all zeros.
template <class Shader>
HWY_NOINLINE void shade_facet(const Facet& shared_facet, const Shader& shared_shader,
                              const Brush& shared_brush, PixelRect area) {
  // Copies, which no store to a pixel can be thought to change.
  const Facet facet = shared_facet;
  const Brush brush = shared_brush;
  Shader shader = shared_shader;
  shader.begin(facet);
  for (int y = facet.first_row; y < facet.end_row; ++y) {
    const Facet::Span span = facet.span_in(y, area);
    Facet::Values in_row;
    for (std::size_t i = 0; i < in_row.size(); ++i)
      in_row[i] = facet.at[i] + facet.down[i] * static_cast<float>(y - facet.first_row);
    for (int x = span.from; x < span.to; x += lanes) {
      Fragment fragment{facet, in_row, x, y, counting_from(static_cast<float>(x + 0.5 - facet.origin.x))};
      if (facet.is_in_perspective) fragment.depth = 1 / fragment.linear(Facet::nearness);
      Colors color;
      if (shader.shade(fragment, color) || !brush.ignores_clear()) brush.paint(color, x, y, span.to - x);
    }
  }
}

template <class Shader>
void shade(const Draw& draw, const Shader& shader) {
  const auto opacity = static_cast<float>(draw.pass.opacity);
  const Brush brush(draw.target, draw.pass.blend, opacity);
  for_each_facet(draw.pass.geometry, draw.pass.area, opacity,
                 [&](const Facet& facet) HWY_ATTR { shade_facet(facet, shader, brush, draw.pass.area); });
}

/// For a shader that needs nothing of each facet.
struct PlainShader {
  static void begin(const Facet& /*facet*/) {}
};

/// How much of a pixel that is centred on `at` lies between 0 and `side`. All are in pixels.
HWY_INLINE Floats overlap(Floats at, Floats side) { return saturated(min(side - at, 0.5F) + min(at, 0.5F)); }

/// The smooth edges of a rectangle over which s and t run from 0 to 1.
class EdgeCoverage {
 public:
  explicit EdgeCoverage(const Paint& paint) : is_smooth_(paint.smooth_edges) {}

  void begin(const Facet& facet) {
    if (!is_smooth_) return;
    width_ = static_cast<float>(1 / std::max(fxreel::length(facet.slope_of(Facet::s)), 1e-9));
    height_ = static_cast<float>(1 / std::max(fxreel::length(facet.slope_of(Facet::t)), 1e-9));
  }

  /// The fragment's colour, times that.
  HWY_INLINE Colors color_of(const Fragment& fragment) const {
    return is_smooth_
               ? fragment.color() * (along(fragment, Facet::s, width_) * along(fragment, Facet::t, height_))
               : fragment.color();
  }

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

HWY_INLINE Colors dithered(const Colors& color, const Fragment& fragment) {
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
  const Floats threshold = hn::LoadU(
      FloatTag(),
      &thresholds[static_cast<std::size_t>(fragment.y % 8)][static_cast<std::size_t>(fragment.x % 8)]);
  const auto level = [&](Floats channel) HWY_ATTR { return floor(mul_add(channel, 255, threshold)); };
  return Colors{level(color.r), level(color.g), level(color.b), level(color.a)} * (1.0F / 255);
}

}  // namespace fxreel::HWY_NAMESPACE
