#pragma once

// A part of raster/cpu_draw.cpp, which has its includes.

namespace fxreel::HWY_NAMESPACE {

// The steps of a blur's pyramid. They follow gl/shaders/blur.frag.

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

/// A blur's taps as weights on whole texels, which is what they come to away from the edges of a level that
/// is as fine as the reader or twice as fine.
class Stencil {
 public:
  Stencil(const shader::Blur& blur, const TexelGrid& grid) : scale_(static_cast<int>(blur.level.scale)) {
    if (blur.threshold || (blur.level.scale != 1 && blur.level.scale != 2)) return;
    std::map<std::pair<int, int>, double> sums;
    Rect reach = Rect::nothing();
    for (const shader::Blur::Tap& tap : blur.taps) {
      const Vec2 place = tap.offset + Vec2{1, 1} * (blur.level.scale / 2 - 0.5);
      const Vec2 low{std::floor(place.x), std::floor(place.y)};
      for (const Vec2 step : Rect{{0, 0}, {1, 1}}.corners()) {
        const Vec2 texel = low + step;
        const double weight = (1 - std::abs(place.x - texel.x)) * (1 - std::abs(place.y - texel.y));
        if (weight <= 0) continue;
        sums[{static_cast<int>(texel.y), static_cast<int>(texel.x)}] += weight * tap.weight;
        reach.include(texel);
      }
    }
    for (const auto& [texel, weight] : sums)
      weights_.push_back({texel.second, texel.first, static_cast<float>(weight)});
    const Rect whole = intersection(blur.level.edges, PixelRect{0, 0, grid.width, grid.height}.as_rect());
    inside_ = packed(
        Rect{whole.min - reach.min, whole.max - reach.max - Vec2{(lanes - 1) * blur.level.scale + 1, 1}});
  }

  HWY_INLINE bool covers(const Fragment& fragment) const {
    const auto x = static_cast<float>(fragment.x * scale_);
    const auto y = static_cast<float>(fragment.y * scale_);
    return x >= inside_[0] && y >= inside_[1] && x <= inside_[2] && y <= inside_[3];
  }

  HWY_INLINE Colors sum_at(const TexelGrid& grid, const Fragment& fragment) const {
    const auto sum_from = [&](int x) HWY_ATTR {
      Colors sum;
      for (const Weight& each : weights_)
        sum = mul_add(texels_at(grid, x + each.x, fragment.y * scale_ + each.y), each.weight, sum);
      return sum;
    };
    const Colors first = sum_from(fragment.x * scale_);
    if (scale_ == 1) return first;
    const Colors second = sum_from(fragment.x * scale_ + lanes);
    const auto even = [](Floats low, Floats high)
                          HWY_ATTR { return Floats(hn::ConcatEven(FloatTag(), high.v, low.v)); };
    return {even(first.r, second.r), even(first.g, second.g), even(first.b, second.b),
            even(first.a, second.a)};
  }

 private:
  struct Weight {
    int x;
    int y;
    float weight;
  };

  int scale_;
  std::vector<Weight> weights_;
  Float4 inside_{1, 1, 0, 0};  // the first and the last texel at which a run of pixels may start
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
    if (stencil.covers(fragment)) {
      out = out + stencil.sum_at(level.grid, fragment);
      return true;
    }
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
  const Stencil& stencil;
};

}  // namespace fxreel::HWY_NAMESPACE
