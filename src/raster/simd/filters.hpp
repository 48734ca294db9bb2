#pragma once

// A part of raster/cpu_draw.cpp, which has its includes.

namespace fxreel::HWY_NAMESPACE {

// The steps of filters. They follow filter.glsl and layer_styles.glsl in gl/shaders.

/// Each step goes over a stretch of a row before the next does, since the CPU overlaps the turns of short
/// loops.
class FilterRows {
 public:
  FilterRows(const Draw& draw, const shader::Filter& filter)
      : draw_(draw), kinds_(filter.steps), most_(draw.target.holds_bytes() ? 1 : 1e4F) {
    for (const FilterStep& step : filter.steps) steps_.push_back(step_call(step));
    if (filter.blurred) blurred_.emplace(draw.grid(1), *filter.blurred);
  }

  /// Its geometry is its area.
  HWY_FLATTEN void draw() const {
    const auto opacity = static_cast<float>(draw_.pass.opacity);
    const Brush brush(draw_.target, draw_.pass.blend, opacity);
    const TexelGrid picture = draw_.grid(0);
    const PixelRect area = draw_.pass.area;
    const int end = area.x + area.width;
    std::array<Colors, 32> room;
    for (int y = area.y; y < area.y + area.height; ++y) {
      for (int x = area.x; x < end; x += lanes * static_cast<int>(room.size())) {
        const Stretch stretch{std::span(room).first(std::min(
                                  room.size(), static_cast<std::size_t>((end - x + lanes - 1) / lanes))),
                              x, y, most_};
        stretch.change([&](const Colors& /*color*/, Spot spot)
                           HWY_ATTR { return texels_at(picture, spot.x, y); });
        for (std::size_t i = 0; i < steps_.size(); ++i)
          take_step(kinds_[i], steps_[i].values.data(), stretch);
        for (Spot spot{x, y}; const Colors& color : stretch.colors) {
          brush.holds_bytes() ? brush.paint(dithered_levels(color * opacity, spot), spot.x, y, end - spot.x)
                              : brush.paint(color * opacity, spot.x, y, end - spot.x);
          spot.x += lanes;
        }
      }
    }
  }

 private:
  struct Stretch {
    template <class Change>
    HWY_INLINE void change(const Change& changed) const {
      for (Spot spot{x, y}; Colors & color : colors) {
        color = min(changed(color, spot), most);
        spot.x += lanes;
      }
    }

    /// `changed` takes and gives straight colour.
    template <class Change>
    HWY_INLINE void recolor(const Change& changed) const {
      change([&](const Colors& color, Spot spot) HWY_ATTR {
        const Floats cover = cover_of(color);
        const Colors straight = changed(all(Floats(0.99999F) < cover) ? color : color * (1 / cover), spot);
        return Colors{clamp(straight.r, 0, most) * cover, clamp(straight.g, 0, most) * cover,
                      clamp(straight.b, 0, most) * cover, color.a};
      });
    }

    /// The same for each channel by itself.
    template <class Change>
    HWY_INLINE void retone(const Change& changed) const {
      recolor([&](const Colors& color, Spot /*spot*/) HWY_ATTR {
        return Colors{changed(color.r), changed(color.g), changed(color.b)};
      });
    }

    std::span<Colors> colors;
    int x;
    int y;
    float most;
  };

  HWY_NOINLINE HWY_FLATTEN void take_step(const FilterStep& step, const Float4* values,
                                          Stretch stretch) const {
    const Float4 first = std::holds_alternative<filter_step::Blur>(step) ? Float4{} : values[0];
    if (std::holds_alternative<filter_step::Vignette>(step)) {
      const std::array five{first, values[1], values[2], values[3], values[4]};
      stretch.change([&](const Colors& color, Spot spot)
                         HWY_ATTR { return vignette(color, five.data(), spot); });
    } else if (std::holds_alternative<filter_step::Matrix>(step)) {
      const std::array rows{first, values[1], values[2]};
      stretch.recolor([&](const Colors& color, Spot /*spot*/) HWY_ATTR {
        const auto row = [&](const Float4& by) HWY_ATTR {
          return mul_add(color.r, by[0], mul_add(color.g, by[1], mul_add(color.b, by[2], by[3])));
        };
        return Colors{row(rows[0]), row(rows[1]), row(rows[2])};
      });
    } else if (std::holds_alternative<filter_step::Grain>(step)) {
      stretch.recolor([&](const Colors& color, Spot spot) HWY_ATTR { return grain(color, first, spot); });
    } else if (std::holds_alternative<filter_step::Power>(step)) {
      stretch.retone([&](Floats level) HWY_ATTR { return pow(max(level, 1e-9F), first[0]); });
    } else if (std::holds_alternative<filter_step::Shoulder>(step)) {
      stretch.retone([&](Floats level) HWY_ATTR {
        const Floats over = max(level - (1 - first[0]), 0);
        return level - over + over * first[0] / (over + first[0]);
      });
    } else {
      take_blurred_step(step, first, std::holds_alternative<filter_step::Halo>(step) ? values[1] : Float4{},
                        stretch);
    }
  }

  /// `halo` is an offset and a gain.
  HWY_INLINE void take_blurred_step(const FilterStep& step, Float4 tint, Float4 halo, Stretch stretch) const {
    const LevelReader level = *blurred_;
    std::array<Colors, 32> room;
    const Stretch soft{std::span(room).first(stretch.colors.size()), stretch.x, stretch.y, 65'504};
    soft.change([&](const Colors& /*color*/, Spot spot) HWY_ATTR {
      return level.within((spot.center_x() - halo[0]) * level.scale,
                          (spot.center_y() - halo[1]) * level.scale);
    });
    const Colors* next = room.data();
    if (std::holds_alternative<filter_step::Bloom>(step)) {
      const Colors light = colors(tint) * (1.0F / 64);
      stretch.change([&](const Colors& color, Spot /*spot*/)
                         HWY_ATTR { return bloom(color, *next++ * light); });
    } else if (std::holds_alternative<filter_step::Halo>(step)) {
      stretch.change([&](const Colors& color, Spot /*spot*/) HWY_ATTR {
        return mul_add(colors(tint), min(cover_of(*next++) * halo[2], 1) * (1 - color.a), color);
      });
    } else {
      stretch.change([&](const Colors& /*color*/, Spot /*spot*/) HWY_ATTR { return *next++; });
    }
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

  static HWY_INLINE Colors vignette(const Colors& color, const Float4* values, Spot spot) {
    const auto row = [&](const Float4& by) HWY_ATTR {
      return mul_add(spot.center_x(), by[0], spot.center_y() * by[1] + by[2]);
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

  static HWY_INLINE Colors grain(const Colors& straight, const Float4& values, Spot spot) {
    const Floats x = (spot.center_x() * 0.8F - spot.center_y() * 0.6F) * values[0];
    const Floats y = (spot.center_x() * 0.6F + spot.center_y() * 0.8F) * values[0];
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

  const Draw& draw_;
  std::optional<LevelReader> blurred_;
  std::span<const FilterStep> kinds_;
  std::vector<StepCall> steps_;
  float most_;
};

}  // namespace fxreel::HWY_NAMESPACE
