#pragma once

// A part of raster/cpu_draw.cpp, which has its includes.

namespace fxreel::HWY_NAMESPACE {

// Blurs and the steps of filters. They follow blur.frag, filter.glsl and layer_styles.glsl in gl/shaders.

/// A level of a blur's pyramid.
struct LevelReader {
  LevelReader(const TexelGrid& texels, const shader::PyramidLevel& level)
      : grid(texels),
        edges(packed(level.edges)),
        centers(packed(level.centers)),
        scale(static_cast<float>(level.scale)) {}

  /// Mirrored at the edges.
  HWY_INLINE Colors around(const Fragment& fragment, float offset_x, float offset_y) const {
    Floats x = mul_add(fragment.center_x(), scale, offset_x);
    x = edges[2] - abs(edges[2] - edges[0] - abs(x - edges[0]));
    float y = fragment.center_y() * scale + offset_y;
    y = edges[3] - std::abs(edges[3] - edges[1] - std::abs(y - edges[1]));
    return within(x, y);
  }

  HWY_INLINE Colors within(Floats x, float y) const {
    return sample_row(grid, clamp(x, centers[0], centers[2]), std::min(std::max(y, centers[1]), centers[3]));
  }

  TexelGrid grid;
  Float4 edges;
  Float4 centers;
  float scale;
};

struct BlurShader : PlainShader {
  /// In 64ths.
  HWY_INLINE Colors light_of(const Colors& color) const {
    const Floats most = brightest(color);
    if (hn::AllFalse(FloatTag(), Floats((*threshold)[0]) < most)) return {};
    const Floats share = smooth((most - (*threshold)[0]) * (*threshold)[1]);
    const Colors bounded = level.grid.holds_bytes() ? color : min(color, 1e4F) * (1 / clamp(most, 1, 1e4F));
    Colors light = bounded * bounded * (share * 64 * clamp(most, 1, 16));
    light.a = 0;
    return light;
  }

  /// The usual first step of a glow: the mean light of each four pixels, which lie side by side.
  HWY_INLINE bool halve(const Fragment& fragment, Colors& out) const {
    const auto left = static_cast<float>(2 * fragment.x);
    const auto top = static_cast<float>(2 * fragment.y);
    if (left < level.edges[0] || top < level.edges[1] || left + 2 * lanes > level.edges[2] ||
        top + 2 > level.edges[3])
      return false;
    const auto column_sums = [&](int x) HWY_ATTR {
      return light_of(texels_at(level.grid, x, 2 * fragment.y)) +
             light_of(texels_at(level.grid, x, 2 * fragment.y + 1));
    };
    const Colors first = column_sums(2 * fragment.x);
    const Colors second = column_sums(2 * fragment.x + lanes);
    const auto mean = [](Floats low, Floats high) HWY_ATTR {
      return Floats(hn::ConcatEven(FloatTag(), high.v, low.v) + hn::ConcatOdd(FloatTag(), high.v, low.v)) *
             0.25F;
    };
    out = {mean(first.r, second.r), mean(first.g, second.g), mean(first.b, second.b), 0};
    return true;
  }

  HWY_INLINE bool shade(const Fragment& fragment, Colors& out) const {
    if (threshold && halve(fragment, out)) return true;
    if (coarser) out = coarser->around(fragment, 0, 0);
    for (const Float4& tap : taps) {
      const Colors color = level.around(fragment, tap[0], tap[1]);
      out = mul_add(threshold ? light_of(color) : color, tap[2], out);
    }
    return true;
  }

  LevelReader level;
  std::optional<LevelReader> coarser;
  std::span<const Float4> taps;  // an offset and a weight
  std::optional<Float4> threshold;
};

class FilterShader : public PlainShader {
 public:
  /// `steps` has the values of each of the filter's.
  FilterShader(const Draw& draw, const shader::Filter& filter, std::span<const StepCall> steps)
      : picture_(draw.grid(0)),
        kinds_(filter.steps),
        steps_(steps),
        most_(draw.target.holds_bytes() ? 1 : 1e4F) {
    if (filter.blurred) blurred_.emplace(draw.grid(1), *filter.blurred);
  }

  HWY_INLINE bool shade(const Fragment& fragment, Colors& out) const {
    out = min(texels_at(picture_, fragment.x, fragment.y), most_);
    for (std::size_t i = 0; i < steps_.size(); ++i)
      out = min(after_step(kinds_[i], steps_[i].values.data(), out, fragment), most_);
    out = out * fragment.color();
    if (most_ == 1) out = dithered(out, fragment);
    return true;
  }

 private:
  HWY_INLINE Colors after_step(const FilterStep& step, const Float4* values, const Colors& color,
                               const Fragment& fragment) const {
    using namespace filter_step;
    if (std::holds_alternative<Vignette>(step)) return vignette(color, values, fragment);
    if (std::holds_alternative<Blur>(step) || std::holds_alternative<Bloom>(step) ||
        std::holds_alternative<Halo>(step)) {
      const Float4 shift = std::holds_alternative<Halo>(step) ? values[1] : Float4{};
      const Colors soft = blurred_->within((fragment.center_x() - shift[0]) * blurred_->scale,
                                           (fragment.center_y() - shift[1]) * blurred_->scale);
      if (std::holds_alternative<Halo>(step))
        return mul_add(colors(values[0]), min(cover_of(soft) * shift[2], 1) * (1 - color.a), color);
      return std::holds_alternative<Bloom>(step) ? bloom(color, soft * colors(values[0]) * (1.0F / 64))
                                                 : soft;
    }
    const Floats cover = cover_of(color);
    Colors straight = all(Floats(0.99999F) < cover) ? color : color * (1 / cover);
    if (std::holds_alternative<Matrix>(step)) {
      const auto row = [&](const Float4& by) HWY_ATTR {
        return mul_add(straight.r, by[0], mul_add(straight.g, by[1], mul_add(straight.b, by[2], by[3])));
      };
      straight = {row(values[0]), row(values[1]), row(values[2])};
    } else {
      straight = retoned(step, values[0], straight, fragment);
    }
    return {clamp(straight.r, 0, most_) * cover, clamp(straight.g, 0, most_) * cover,
            clamp(straight.b, 0, most_) * cover, color.a};
  }

  static HWY_NOINLINE Colors retoned(const FilterStep& step, const Float4& values, Colors straight,
                                     const Fragment& fragment) {
    if (std::holds_alternative<filter_step::Grain>(step)) return grain(straight, values, fragment);
    const auto channel = [&](Floats level) HWY_ATTR {
      if (std::holds_alternative<filter_step::Power>(step)) return pow(max(level, 1e-9F), values[0]);
      const Floats over = max(level - (1 - values[0]), 0);
      return level - over + over * values[0] / (over + values[0]);
    };
    return {channel(straight.r), channel(straight.g), channel(straight.b)};
  }

  static HWY_INLINE Floats cover_of(const Colors& color) {
    return clamp(max(brightest(color), color.a), 1e-6F, 1);
  }

  static HWY_INLINE Colors bloom(const Colors& color, const Colors& glow) {
    const auto channel = [](Floats level, Floats added) HWY_ATTR {
      const Floats light = level * level;
      const Floats exposed = mul_add(added * 0.5F, added, added);
      return sqrt(mul_add(max(1 - light, 0), exposed / (1 + exposed), light));
    };
    return {channel(color.r, glow.r), channel(color.g, glow.g), channel(color.b, glow.b), color.a};
  }

  static HWY_INLINE Colors vignette(const Colors& color, const Float4* values, const Fragment& fragment) {
    const auto row = [&](const Float4& by) HWY_ATTR {
      return mul_add(fragment.center_x(), by[0], fragment.center_y() * by[1] + by[2]);
    };
    const Floats away = length(row(values[0]), row(values[1])) / max(row(values[2]), 1e-9F);
    const Colors shade = colors(values[3]) * smooth((away - values[4][0]) * values[4][1]);
    return mul_add(shade, max(color.a, values[4][2]), color * (1 - shade.a));
  }

  static HWY_INLINE Colors noise_at(Words x, Words y, std::uint32_t seed) {
    const auto word = [](std::uint32_t all) HWY_ATTR { return hn::Set(WordTag(), all); };
    Words bits = x * word(0x9e3779b1U) + (y + word(seed)) * word(0x85ebca77U);
    bits = (bits ^ hn::ShiftRight<16>(bits)) * word(0x7feb352dU) + word(seed);
    bits = (bits ^ hn::ShiftRight<15>(bits)) * word(0x846ca68bU);
    return mul_add(colors(levels_of(bits ^ hn::ShiftRight<16>(bits))), 2, {-1, -1, -1, -1});
  }

  static HWY_INLINE Colors grain(const Colors& straight, const Float4& values, const Fragment& fragment) {
    const Floats x = (fragment.center_x() * 0.8F - fragment.center_y() * 0.6F) * values[0];
    const Floats y = (fragment.center_x() * 0.6F + fragment.center_y() * 0.8F) * values[0];
    const auto cell = [](Floats place, int step) HWY_ATTR {
      return hn::BitCast(WordTag(), nearest(floor(place)) + ints(65'536 + step));
    };
    const auto seed = static_cast<std::uint32_t>(values[1]);
    const Floats far_x = x - floor(x);
    const Floats far_y = y - floor(y);
    const auto in_row = [&](int step) HWY_ATTR {
      return mix(noise_at(cell(x, 0), cell(y, step), seed), noise_at(cell(x, 1), cell(y, step), seed), far_x);
    };
    const auto variance = [](Floats far) HWY_ATTR { return 1 - 2 * far * (1 - far); };
    const Floats tone = saturated(luma_of(straight));
    const Colors noise = mix(in_row(0), in_row(1), far_y) *
                         (2 * sqrt(tone * (1 - tone) * 3 / (variance(far_x) * variance(far_y))));
    const Floats grey = noise.a * values[2];
    return mul_add(noise, values[3], straight + Colors{grey, grey, grey, 0});
  }

  TexelGrid picture_;
  std::optional<LevelReader> blurred_;
  std::span<const FilterStep> kinds_;
  std::span<const StepCall> steps_;
  float most_;
};

}  // namespace fxreel::HWY_NAMESPACE
