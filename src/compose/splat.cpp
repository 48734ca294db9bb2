#include "compose/splat.hpp"

#include <numbers>

// Highway compiles this file once for each instruction set and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compose/splat.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fxreel::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Wide = hn::CappedTag<float, 8>;
using Narrow = hn::CappedTag<float, 4>;  // a row of a tiny sprite

/// Blends one sprite's colour into runs of pixels, a pixel a lane.
template <class Tag, SplatBlend Mode>
class Brush {
 public:
  using Floats = hn::Vec<Tag>;

  HWY_INLINE Brush(Premultiplied color, float opacity)
      : red_(hn::Set(Tag(), color.r * opacity * 255)),
        green_(hn::Set(Tag(), color.g * opacity * 255)),
        blue_(hn::Set(Tag(), color.b * opacity * 255)),
        alpha_(hn::Set(Tag(), Mode == SplatBlend::add ? 0 : color.a * opacity * 255)) {}

  HWY_INLINE void paint(Floats coverage, Pixel* pixels) const {
    const auto level = [coverage](Floats channel) HWY_ATTR {
      return hn::NearestInt(hn::Min(hn::Mul(channel, coverage), hn::Set(Tag(), 255)));
    };
    const auto alpha = level(alpha_);
    const auto red_blue = hn::Or(level(red_), hn::ShiftLeft<16>(level(blue_)));
    const auto green_alpha = hn::Or(level(green_), hn::ShiftLeft<16>(alpha));
    auto* packed = reinterpret_cast<std::int32_t*>(pixels);
    auto behind = hn::LoadU(Ints(), packed);
    if constexpr (Mode == SplatBlend::normal) {
      const auto twice_alpha = hn::Or(alpha, hn::ShiftLeft<16>(alpha));
      behind = let_through(behind, twice_alpha, twice_alpha);
    } else if constexpr (Mode == SplatBlend::screen) {
      behind = let_through(behind, red_blue, green_alpha);
    }
    hn::StoreU(saturated_sum(behind, hn::Or(red_blue, hn::ShiftLeft<8>(green_alpha))), Ints(), packed);
  }

 private:
  using Ints = hn::RebindToSigned<Tag>;
  using Packed = hn::Vec<Ints>;

  /// Multiplies each byte by 1 - cover / 255. The covers are in pairs of 16 bits.
  static HWY_INLINE Packed let_through(Packed pixels, Packed red_blue_cover, Packed green_alpha_cover) {
    const Packed low_bytes = hn::Set(Ints(), 0x00FF00FF);
    const auto scaled = [low_bytes](Packed pairs, Packed cover) HWY_ATTR {
      const Packed product = pair_product(hn::And(pairs, low_bytes), hn::Xor(cover, low_bytes));
      const Packed rounding =
          hn::Add(hn::And(hn::ShiftRight<8>(product), low_bytes), hn::Set(Ints(), 0x00800080));
      return hn::AndNot(low_bytes, hn::Add(product, rounding));  // over 255, in the high byte
    };
    return hn::Or(hn::And(hn::ShiftRight<8>(scaled(pixels, red_blue_cover)), low_bytes),
                  scaled(hn::ShiftRight<8>(pixels), green_alpha_cover));
  }

#if HWY_TARGET == HWY_SCALAR  // it has one lane, of whatever width
  static HWY_INLINE Packed pair_product(Packed a, Packed b) {
    const auto [x, y] = std::pair(static_cast<std::uint32_t>(a.raw), static_cast<std::uint32_t>(b.raw));
    return hn::Set(Ints(),
                   static_cast<std::int32_t>((x & 255U) * (y & 255U) | (x >> 16U) * (y >> 16U) << 16U));
  }
  static HWY_INLINE Packed saturated_sum(Packed a, Packed b) {
    const auto [x, y] = std::pair(static_cast<std::uint32_t>(a.raw), static_cast<std::uint32_t>(b.raw));
    std::uint32_t sum = 0;
    for (const unsigned shift : {0U, 8U, 16U, 24U})
      sum |= std::min((x >> shift & 255U) + (y >> shift & 255U), 255U) << shift;
    return hn::Set(Ints(), static_cast<std::int32_t>(sum));
  }
#else
  static HWY_INLINE Packed pair_product(Packed a, Packed b) {
    const hn::Repartition<std::uint16_t, Tag> halves;
    return hn::BitCast(Ints(), hn::Mul(hn::BitCast(halves, a), hn::BitCast(halves, b)));
  }
  static HWY_INLINE Packed saturated_sum(Packed a, Packed b) {
    const hn::Repartition<std::uint8_t, Tag> bytes;
    return hn::BitCast(Ints(), hn::SaturatedAdd(hn::BitCast(bytes, a), hn::BitCast(bytes, b)));
  }
#endif

  Floats red_;
  Floats green_;
  Floats blue_;
  Floats alpha_;
};

template <class Tag>
HWY_INLINE hn::Vec<Tag> saturated(Tag tag, hn::Vec<Tag> value) {
  return hn::Min(hn::Max(value, hn::Zero(tag)), hn::Set(tag, 1));
}

/// The square of equal light that stands in for a small sprite.
struct StandIn {
  StandIn(float radius, SplatShape shape) {
    const bool soft = shape == SplatShape::soft_disc;
    const float spread = std::max(radius * 1.7724539F * (soft ? 0.75F : 1), 1.0F);
    reach = spread / 2 + 0.5F;
    density = std::numbers::pi_v<float> * radius * radius / (spread * spread * (soft ? 3.0F : 1));
  }

  /// How much of a pixel it covers along one axis.
  template <class Tag>
  HWY_INLINE hn::Vec<Tag> cover(Tag tag, hn::Vec<Tag> from_center) const {
    return saturated(tag, hn::Sub(hn::Set(tag, reach), hn::Abs(from_center)));
  }

  float reach;  // pixels from its centre to the centre of one that it no longer touches
  float density;
};

/// Calls `coverage(across, down)` with the offsets of the pixel centres around a sprite, and paints that.
template <class Tag, SplatBlend Mode, class Coverage>
HWY_INLINE void paint_around(const Sprite& sprite, float reach, float opacity, const Patch& patch,
                             PixelRect area, const Coverage& coverage) {
  const Tag tag;
  // The first pixel whose centre lies past a place, as far as the area goes.
  const auto pixel_past = [](float place, int first, int count) {
    return static_cast<int>(
        std::clamp(place + 0.5F, static_cast<float>(first), static_cast<float>(first + count)));
  };
  const int left = pixel_past(sprite.x - reach, area.x, area.width);
  const int right = pixel_past(sprite.x + reach, area.x, area.width);
  const int top = pixel_past(sprite.y - reach, area.y, area.height);
  const int bottom = pixel_past(sprite.y + reach, area.y, area.height);
  const Brush<Tag, Mode> brush(sprite.color, opacity);
  for (int x = left; x < right; x += static_cast<int>(hn::Lanes(tag))) {
    const auto columns = hn::Add(hn::Iota(tag, 0.5F), hn::Set(tag, static_cast<float>(x)));
    const auto inside = hn::Lt(columns, hn::Set(tag, static_cast<float>(right)));
    const auto across = hn::Sub(columns, hn::Set(tag, sprite.x));
    for (int y = top; y < bottom; ++y) {
      const auto down = hn::Set(tag, static_cast<float>(y) + 0.5F - sprite.y);
      brush.paint(hn::IfThenElseZero(inside, coverage(across, down)), patch.address_of(x, y));
    }
  }
}

template <SplatBlend Mode>
HWY_INLINE void paint_sprite(const Sprite& sprite, SplatStyle style, const Patch& patch, PixelRect area) {
  const float radius = sprite.half_height;
  const StandIn square(radius, style.shape);
  if (radius <= 1 && sprite.direction_y == 0) {
    const Narrow tag;
    return paint_around<Narrow, Mode>(
        sprite, square.reach, style.opacity, patch, area, [&](auto across, auto down) HWY_ATTR {
          return hn::Mul(hn::Mul(square.cover(tag, across), hn::Set(tag, square.density)),
                         square.cover(tag, down));
        });
  }
  const Wide tag;
  // Both shapes fall linearly with the distance.
  const bool soft = style.shape == SplatShape::soft_disc;
  const float peak = soft ? 1 : std::sqrt(std::max(radius * radius - 1.0F / 12, 0.0F)) + 0.5F;
  const float slope = soft ? 1 / radius : 1;
  const auto round = [&](auto across, auto down) HWY_ATTR {
    const auto distance = hn::Sqrt(hn::Add(hn::Mul(across, across), hn::Mul(down, down)));
    return saturated(tag, hn::Sub(hn::Set(tag, peak), hn::Mul(distance, hn::Set(tag, slope))));
  };
  if (radius >= 2) return paint_around<Wide, Mode>(sprite, peak / slope, style.opacity, patch, area, round);

  const float roundness = std::max(radius - 1, 0.0F);
  const float reach = sprite_reach(radius) * (std::abs(sprite.direction_x) + std::abs(sprite.direction_y));
  paint_around<Wide, Mode>(sprite, reach, style.opacity, patch, area, [&](auto across, auto down) HWY_ATTR {
    const auto cosine = hn::Set(tag, sprite.direction_x);
    const auto sine = hn::Set(tag, sprite.direction_y);
    const auto boxed = hn::Mul(square.cover(tag, hn::Add(hn::Mul(across, cosine), hn::Mul(down, sine))),
                               square.cover(tag, hn::Sub(hn::Mul(down, cosine), hn::Mul(across, sine))));
    return hn::Add(hn::Mul(boxed, hn::Set(tag, square.density * (1 - roundness))),
                   hn::Mul(round(across, down), hn::Set(tag, roundness)));
  });
}

/// Scattered sprites would each wait for memory.
HWY_INLINE void prefetch(const Sprite& sprite, const Patch& patch, PixelRect area) {
  const auto inside = [](float place, int first, int count) {
    return place >= static_cast<float>(first + 1) && place < static_cast<float>(first + count - 1);
  };
  if (!inside(sprite.x, area.x, area.width) || !inside(sprite.y, area.y, area.height)) return;
  for (const int row : {-1, 0, 1})
    hwy::Prefetch(patch.address_of(static_cast<int>(sprite.x), static_cast<int>(sprite.y) + row));
}

template <SplatBlend Mode>
void paint_sprites(std::span<const Sprite> sprites, SplatStyle style, Patch patch, PixelRect area) {
  constexpr std::size_t ahead = 8;
  for (std::size_t i = 0; i < sprites.size(); ++i) {
    if (i + ahead < sprites.size()) prefetch(sprites[i + ahead], patch, area);
    paint_sprite<Mode>(sprites[i], style, patch, area);
  }
}

void splat_sprites(std::span<const Sprite> sprites, SplatStyle style, const Patch& patch, PixelRect area) {
  switch (style.blend) {
    case SplatBlend::normal: return paint_sprites<SplatBlend::normal>(sprites, style, patch, area);
    case SplatBlend::add: return paint_sprites<SplatBlend::add>(sprites, style, patch, area);
    case SplatBlend::screen: return paint_sprites<SplatBlend::screen>(sprites, style, patch, area);
  }
}

}  // namespace fxreel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fxreel {

HWY_EXPORT(splat_sprites);

void splat(std::span<const Sprite> sprites, SplatStyle style, const Patch& patch, PixelRect area) {
  HWY_DYNAMIC_DISPATCH(splat_sprites)(sprites, style, patch, area);
}

}  // namespace fxreel
#endif
