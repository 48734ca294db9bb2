#include "raster/light_splat.hpp"

#include <algorithm>

#include "base/dither.hpp"
#include "base/job_context.hpp"

// Highway compiles this file once for each instruction set and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/light_splat.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fxreel::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using LightTag = hn::CappedTag<float, 8>;

/// One row of a light map, with an array for each channel.
using MapRow = std::array<std::vector<float>, 4>;

void multiply_in(const PlainLamp& lamp, PixelRect row, MapRow& map) {
  const PixelRect lit = row.part_under(lamp.area.as_rect());
  const LightTag tag;
  const auto all = [tag](double value) HWY_ATTR { return hn::Set(tag, static_cast<float>(value)); };
  const Vec2 start = lamp.radii_down * (row.y + 0.5 - lamp.center.y);
  const Vec2 step = lamp.radii_across;
  const std::array channels{map[0].data(), map[1].data(), map[2].data(), map[3].data()};
  const Float4 color = lamp.color;
  for (int x = lit.x; x < lit.x + lit.width; x += static_cast<int>(hn::Lanes(tag))) {
    const auto across = hn::Sub(hn::Add(hn::Iota(tag, 0.5F), all(x)), all(lamp.center.x));
    const auto u = hn::Add(all(start.x), hn::Mul(across, all(step.x)));
    const auto v = hn::Add(all(start.y), hn::Mul(across, all(step.y)));
    const auto shape = hn::Max(hn::Sub(all(1), hn::Sqrt(hn::Add(hn::Mul(u, u), hn::Mul(v, v)))), all(0));
    const auto light = hn::Min(hn::Mul(shape, all(lamp.intensity)), all(1));
    for (std::size_t channel = 0; channel < 4; ++channel) {
      float* const at = channels[channel] + (x - row.x);
      hn::StoreU(hn::Mul(hn::LoadU(tag, at), hn::Sub(all(1), hn::Mul(light, all(color[channel])))), tag, at);
    }
  }
}

/// As in common.glsl.
float dither_threshold(int x, int y) {
  return (static_cast<float>(dither_rank(x, y)) + 0.5F) / dither_levels;
}

void darken_row(const MapRow& map, Float4 darkness, PixelRect area, int y, Pixel* pixels) {
  const LightTag tag;
  const hn::RebindToSigned<LightTag> ints;
  std::array<float, 16> thresholds{};
  for (std::size_t i = 0; i < thresholds.size(); ++i)
    thresholds[i] = dither_threshold(area.x + static_cast<int>(i), y);
  const std::array channels{map[0].data(), map[1].data(), map[2].data(), map[3].data()};
  const auto strength = hn::Set(tag, darkness[3]);
  const auto width = static_cast<std::size_t>(area.width);
  for (std::size_t x = 0; x < width; x += hn::Lanes(tag)) {
    auto* const packed = reinterpret_cast<std::int32_t*>(pixels + x);
    const auto behind = hn::LoadU(ints, packed);
    const auto unlit = hn::LoadU(tag, channels[3] + x);
    const auto rounding = hn::IfThenElse(hn::Lt(unlit, hn::Set(tag, 0.9999F)),
                                         hn::LoadU(tag, &thresholds[x % 8]), hn::Set(tag, 0.5F));
    const auto darkened = [&](std::size_t channel, auto shifted) HWY_ATTR {
      const auto level = hn::ConvertTo(tag, hn::And(shifted, hn::Set(ints, 255)));
      const auto kept = hn::Sub(hn::Set(tag, 1), hn::Mul(hn::LoadU(tag, channels[channel] + x), strength));
      const auto shade = hn::Mul(unlit, hn::Set(tag, darkness[channel] * darkness[3] * 255));
      return hn::ConvertTo(
          ints, hn::Min(hn::Add(hn::Add(hn::Mul(level, kept), shade), rounding), hn::Set(tag, 255)));
    };
    const auto lit =
        hn::Or(hn::Or(darkened(0, behind), hn::ShiftLeft<8>(darkened(1, hn::ShiftRight<8>(behind)))),
               hn::Or(hn::ShiftLeft<16>(darkened(2, hn::ShiftRight<16>(behind))), hn::Set(ints, ~0xFFFFFF)));
    hn::StoreU(hn::IfThenElse(hn::FirstN(ints, width - x), lit, behind), ints, packed);
  }
}

void apply_plain_lights(const PlainLights& lights, const Patch& patch, PixelRect area) {
  MapRow map;
  for (int y = area.y; y < area.y + area.height; ++y) {
    throw_if_stopped();
    for (std::vector<float>& channel : map)
      channel.assign(static_cast<std::size_t>(area.width) + Patch::spare_pixels, 1);
    for (const PlainLamp& lamp : lights.lamps) {
      if (y >= lamp.area.y && y < lamp.area.y + lamp.area.height)
        multiply_in(lamp, {area.x, y, area.width, 1}, map);
    }
    darken_row(map, lights.darkness, area, y, patch.address_of(area.x, y));
  }
}

}  // namespace fxreel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fxreel {

HWY_EXPORT(apply_plain_lights);

void splat_lights(const PlainLights& lights, const Patch& patch, PixelRect area) {
  HWY_DYNAMIC_DISPATCH(apply_plain_lights)(lights, patch, area);
}

}  // namespace fxreel
#endif
