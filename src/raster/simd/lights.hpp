#pragma once

// A part of raster/cpu_draw.cpp, which has its includes.

namespace fxreel::HWY_NAMESPACE {

// The shaders of lights. Each follows the file of its name in gl/shaders.

/// Adds the share of a light's disc that each wall hides to a target of two floats.
class ShadowRows {
 public:
  ShadowRows(const shader::Shadow& shadow, const Facet& facet)
      : source_(packed(shadow.source, {shadow.source_radius, 0})),
        wall_{facet.at[Facet::u], facet.at[Facet::v], facet.at[Facet::s], facet.at[Facet::t]},
        counts_twice_(facet.at[Facet::red] > 0.5F) {}

  HWY_FLATTEN void draw(const Facet& facet, const TexelGrid& target, PixelRect area) const {
    for (int y = facet.first_row; y < facet.end_row; ++y) {
      const Facet::Span span = facet.span_in(y, area);
      for (int x = span.from; x < span.to; x += lanes) {
        const Floats hidden =
            choose(hn::FirstN(FloatTag(), static_cast<std::size_t>(span.to - x)), hidden_at({x, y}), 0);
        const auto add = [](Floats share, float* sums) HWY_ATTR {
          hn::StoreU((share + hn::LoadU(FloatTag(), sums)).v, FloatTag(), sums);
        };
        add(counts_twice_ ? abs(hidden) : max(hidden, 0), target.floats_at(x, y));
        add(counts_twice_ ? abs(hidden) : max(0 - hidden, 0), target.floats_at(x, y) + target.plane);
      }
    }
  }

 private:
  /// How far along the ray from the source to the pixel, and beside it.
  struct Point {
    Floats along;
    Floats beside;
  };

  HWY_INLINE Floats hidden_at(Spot spot) const {
    const Floats x = spot.center_x() - source_[0];
    const Floats y = spot.center_y() - source_[1];
    const Floats distance = max(length(x, y), 1e-6F);
    const Floats nearness = 1 / distance;
    const auto seen = [&](float across, float down) HWY_ATTR {
      return Point{(x * across + y * down) * nearness, (x * down - y * across) * nearness};
    };
    const Point start = seen(wall_[0], wall_[1]);
    const Point end = seen(wall_[2], wall_[3]);
    const auto share_beside = [&](const Point& own, const Point& other) HWY_ATTR {
      const Floats along = clamp(own.along, 0, distance);
      const Choice is_cut = Floats(0) < abs(along - own.along);
      const Floats beside =
          hn::AllFalse(FloatTag(), is_cut)
              ? own.beside
              : choose(is_cut, mix(own.beside, other.beside, (along - own.along) / (other.along - own.along)),
                       own.beside);
      constexpr float least_blur = 0.8F;
      const Floats across = clamp(
          beside * distance / max(max((distance - along) * source_[2], along * least_blur), 1e-9F), -1, 1);
      return across * (0.75F - across * across * 0.25F);
    };
    const Choice is_between =
        hn::And(Floats(0) < max(start.along, end.along), min(start.along, end.along) < distance);
    return choose(is_between, share_beside(end, start) - share_beside(start, end), 0);
  }

  Float4 source_;  // its centre and radius
  Float4 wall_;    // its ends, from the source
  bool counts_twice_;
};

struct LightShader {
  void begin(const Facet& facet) {
    const Vec2 u = facet.slope_of(Facet::u);
    const Vec2 v = facet.slope_of(Facet::v);
    if (image) image->fit_to(u * 0.5, v * 0.5);
    pixel = static_cast<float>(std::sqrt(dot(u, u) + dot(v, v)));
  }
  HWY_INLINE bool shade(const Fragment& fragment, Colors& out) const {
    const Floats x = fragment[Facet::u];
    const Floats y = fragment[Facet::v];
    const Floats distance = length(x, y);
    Floats shape =
        image ? image->at(mul_add(x, 0.5F, 0.5F), mul_add(y, -0.5F, 0.5F)).a : max(1 - distance, 0);
    if (hn::AllFalse(FloatTag(), Floats(0) < shape)) return false;
    if (values[1] != 1) shape = choose(Floats(0) < shape, pow(shape, values[1]), 0);
    Floats light = min(shape * values[0], 1);
    if (has_cone)
      light = light * smooth((values[2] - angle_of(abs(y), x + 1e-9F)) /
                             max(min(pixel / max(distance, 1e-9F), values[2]), values[3]));
    if (shadows != nullptr) {
      const float* hidden = shadows->floats_at(fragment.x, fragment.y);
      light = light * max(1 - 1.001F * max(hn::LoadU(FloatTag(), hidden),
                                           hn::LoadU(FloatTag(), hidden + shadows->plane)),
                          0);
    }
    out = fragment.color() * light;
    return true;
  }

  std::optional<Sampler> image;
  const TexelGrid* shadows;
  Float4 values;  // the intensity, the falloff, half the cone and its feather
  bool has_cone;
  float pixel = 0;  // in radii
};

struct LitShader : PlainShader {
  HWY_INLINE bool shade(const Fragment& fragment, Colors& out) const {
    const Colors behind = texels_at(picture, fragment.x, fragment.y);
    const Colors left = sample_row(map, fragment.center_x() * to_map[0], fragment.center_y() * to_map[1]);
    const Floats strength = fragment[Facet::alpha] * color[3];
    out = is_glow ? behind + Colors{1 - left.r, 1 - left.g, 1 - left.b, 0} * strength
                  : darkened(behind, left * strength);
    if (picture.holds_bytes()) out = choose(left.a < 0.9999F, dithered(out, fragment), out);
    return true;
  }

  HWY_INLINE Colors darkened(const Colors& behind, const Colors& dark) const {
    const Colors shade = colors(Float4{color[0], color[1], color[2], 0}) * dark.a;
    const Colors lit = mul_add(shade, behind.a, behind * Colors{1 - dark.r, 1 - dark.g, 1 - dark.b, 1});
    if (!covers_empty_pixels) return lit;
    constexpr float usual_footage = 0.35F;
    const Floats darkest = brightest(dark);
    Colors cover =
        mul_add(Colors{darkest - dark.r, darkest - dark.g, darkest - dark.b, 0}, usual_footage, shade);
    cover.a = darkest;
    return mul_add(cover, 1 - behind.a, lit);
  }

  TexelGrid picture;
  TexelGrid map;
  Float4 to_map;  // from pixels to its texels
  Float4 color;
  bool is_glow;
  bool covers_empty_pixels;
};

}  // namespace fxreel::HWY_NAMESPACE
