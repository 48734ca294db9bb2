#pragma once

// A part of raster/cpu_draw.cpp, which has its includes.

namespace fxreel::HWY_NAMESPACE {

// The shaders that read whole targets. Each follows the file of its name in gl/shaders.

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

}  // namespace fxreel::HWY_NAMESPACE
