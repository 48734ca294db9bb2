#pragma once

// A part of raster/cpu_draw.cpp, which has its includes.

namespace fxreel::HWY_NAMESPACE {

// The shaders of rectangles, meshes, paths and strips. Each follows the file of its name in gl/shaders.

struct SolidShader {
  void begin(const Facet& facet) { edges.begin(facet); }
  HWY_INLINE bool shade(const Fragment& fragment, CoveredTexels& out) const {
    out = {white(), edges.at(fragment)};
    return true;
  }

  EdgeCoverage edges;
};

/// An image whose front alone shows.
struct ImageShader {
  void begin(const Facet& facet) {
    image.fit_to(facet.slope_of(Facet::u), facet.slope_of(Facet::v));
    edges.begin(facet);
    const Vec2 size = image.size();
    // Over any row that stays within a 256th of a texel.
    const bool is_only_shifted = !facet.is_in_perspective && facet.across[Facet::v] == 0 &&
                                 std::abs(facet.across[Facet::u] * size.x - 1) * size.x < 1.0 / 512;
    shifted = is_only_shifted ? image.plain_level() : nullptr;
  }

  HWY_INLINE void expect(const Facet& facet) const { image.expect(facet.uv_bounds); }

  void begin_row(const Facet& facet, const Facet::Values& in_row) {
    if (shifted == nullptr) return;
    // In 256ths of a texel, from the first one's centre.
    const auto fixed = [&](double fraction, int side) {
      const double place = std::clamp(fraction * side, -1e6, 1e6);
      return static_cast<int>(image.is_nearest() ? std::floor(place) * 256 : std::floor(place * 256 - 127.5));
    };
    const int x = fixed(in_row[Facet::u] + scroll[0], shifted->width);
    const int y = fixed(in_row[Facet::v] + scroll[1], shifted->height);
    row = {shifted->bytes_at(0, std::clamp(y >> 8, 0, shifted->height - 1)),
           shifted->bytes_at(0, std::clamp((y + 255) >> 8, 0, shifted->height - 1)),
           (x >> 8) - static_cast<int>(facet.origin.x), x & 255, y & 255};
  }

  HWY_INLINE bool shade(const Fragment& fragment, CoveredTexels& out) const {
    const int column = fragment.x + row.shift;
    bool shows = false;
    if (shifted != nullptr && column >= 0 && column + lanes < shifted->width) {
      const auto from = [column](const std::uint32_t* texels)
                            HWY_ATTR { return hn::LoadU(WordTag(), texels + column); };
      if (row.across == 0 && row.down == 0) {
        out.texels = levels_of(from(row.above));
        shows = !is_zero(from(row.above));
      } else {
        shows = between({from(row.above), from(row.above + 1), from(row.below), from(row.below + 1)},
                        ints(row.across), ints(row.down), out.texels);
      }
    } else {
      shows = image.sample(fragment[Facet::u] + scroll[0], fragment[Facet::v] + scroll[1], out.texels);
    }
    if (shows) out.coverage = edges.at(fragment);
    return shows;
  }

  /// What one row reads of an image that has a texel for each pixel.
  struct ShiftedRow {
    const std::uint32_t* above = nullptr;
    const std::uint32_t* below = nullptr;
    int shift = 0;  // from a pixel to its first texel
    int across = 0;
    int down = 0;
  };

  Sampler image;
  EdgeCoverage edges;
  Float4 scroll;
  const TexelGrid* shifted = nullptr;
  ShiftedRow row;
};

struct TwoSidedImageShader {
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

/// Where a mesh's fractions lie in the picture that it bends.
struct WarpMap {
  HWY_INLINE std::array<Floats, 2> at(Floats across, Floats up) const {
    const Floats u = clamp(across, inset[0], 1 - inset[0]);
    const Floats v = clamp(up, inset[1], 1 - inset[1]);
    const auto place = [&](std::size_t axis) HWY_ATTR {
      return mul_add(u, axes[0][axis], mul_add(v, axes[1][axis], axes[2][axis]));
    };
    const Floats nearness = 1 / max(place(2), 1e-6F);
    return {place(0) * nearness, place(1) * nearness};
  }

  std::array<Float4, 3> axes;
  Float4 inset;
};

/// A picture of bytes whose front alone shows.
struct WarpShader {
  void begin(const Facet& facet) {
    picture.choose_level(0, facet.slope_of(Facet::v).x == 0);
    edges.begin(facet);
  }
  HWY_INLINE void expect(const Facet& facet) const {
    Rect part = Rect::nothing();
    for (const Vec2 corner : {facet.uv_bounds.min, facet.uv_bounds.max}) {
      const auto [u, v] = map.at(static_cast<float>(corner.x), static_cast<float>(corner.y));
      part.include(Vec2{hn::GetLane(u.v), hn::GetLane(v.v)});
    }
    picture.expect(part);
  }
  HWY_INLINE bool shade(const Fragment& fragment, CoveredTexels& out) const {
    const auto [u, v] = map.at(fragment[Facet::u], fragment[Facet::v]);
    if (!picture.sample(u, v, out.texels)) return false;
    out.coverage = edges.at(fragment);
    return true;
  }

  Sampler picture;
  EdgeCoverage edges;
  WarpMap map;
};

struct TwoSidedWarpShader {
  void begin(const Facet& facet) {
    edges.begin(facet);
    reverse.begin(facet);
  }
  HWY_INLINE bool shade(const Fragment& fragment, Colors& out) const {
    const auto [u, v] = map.at(fragment[Facet::u], fragment[Facet::v]);
    if (!picture.sample(u, v, out)) return false;
    out = reverse.over(out) * edges.color_of(fragment);
    return true;
  }

  Sampler picture;
  EdgeCoverage edges;
  Reverse reverse;
  WarpMap map;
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
  HWY_INLINE bool shade(const Fragment& fragment, CoveredTexels& out) const {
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
    out = {white(),
           as_floats(hn::PromoteTo(IntTag(), hn::LoadU(hn::Rebind<std::uint8_t, FloatTag>(), bytes.data()))) *
               (1.0F / 255)};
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
