#pragma once

// A part of raster/cpu_draw.cpp, which has its includes.

namespace fxreel::HWY_NAMESPACE {

// The shaders that read whole targets, and those of lights. Each follows the file of its name in gl/shaders.

struct CopyBytesShader : PlainShader {
  HWY_INLINE bool shade(const Fragment& fragment, CoveredTexels& out) const {
    const Words texels = hn::LoadU(WordTag(), from.bytes_at(fragment.x, fragment.y));
    out.texels = levels_of(texels);
    return !is_zero(texels);
  }

  TexelGrid from;
};

struct CopyShader : PlainShader {
  HWY_INLINE bool shade(const Fragment& fragment, Colors& out) const {
    out = texels_at(from, fragment.x, fragment.y) * fragment.color();
    return true;
  }

  TexelGrid from;
};

struct AccumulateShader : PlainShader {
  HWY_INLINE bool shade(const Fragment& fragment, Colors& out) const {
    out = sample_row(from, fragment.center_x() * scale, fragment.center_y() * scale) * fragment.color();
    return true;
  }

  TexelGrid from;
  float scale;
};

struct ResolveShader : PlainShader {
  HWY_INLINE bool shade(const Fragment& fragment, Colors& out) const {
    const Colors color = saturated(texels_at(from, fragment.x, fragment.y));
    const Colors spread = dithered(color, fragment);
    const auto resolved = [](Floats channel, Floats otherwise) HWY_ATTR {
      const Floats level = floor(mul_add(channel, 255, 0.5F)) * (1.0F / 255);
      return choose(level * (1.0F / 1024) < abs(channel - level), otherwise, level);
    };
    out = {resolved(color.r, spread.r), resolved(color.g, spread.g), resolved(color.b, spread.b),
           resolved(color.a, spread.a)};
    return true;
  }

  TexelGrid from;
};

struct MatteShader : PlainShader {
  HWY_INLINE bool shade(const Fragment& fragment, Colors& out) const {
    const Colors cover = saturated(texels_at(mask, fragment.x, fragment.y));
    const Floats share = matte.mode == MatteMode::luma ? luma_of(cover) : max(brightest(cover), cover.a);
    out = mix(texels_at(without, fragment.x, fragment.y), texels_at(with, fragment.x, fragment.y),
              matte.invert ? 1 - share : share);
    return true;
  }

  TexelGrid with;
  TexelGrid without;
  TexelGrid mask;
  shader::Matte matte;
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
    out = fragment.color() * light;
    return true;
  }

  std::optional<Sampler> image;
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
