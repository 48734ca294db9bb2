#include "raster/splat.hpp"

#include <numbers>

// Highway compiles this file once for each instruction set and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/splat.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fxreel::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

bool has_vectors() { return HWY_TARGET != HWY_SCALAR; }

#if HWY_TARGET == HWY_SCALAR
void splat_sprites(std::span<const Sprite> /*sprites*/, SplatStyle /*style*/, const Patch& /*patch*/,
                   PixelRect /*area*/) {
  HWY_ABORT("splatting needs vectors");
}
#else

using Wide = hn::CappedTag<float, 8>;
using Narrow = hn::FixedTag<float, 4>;  // a row of a tiny sprite

/// Blends one sprite's colour into runs of pixels, a pixel a lane.
template <class Tag, SplatBlend Mode>
class SplatBrush {
 public:
  using Floats = hn::Vec<Tag>;

  HWY_INLINE SplatBrush(Premultiplied color, float opacity)
      : red_(levels(color.r * opacity)),
        green_(levels(color.g * opacity)),
        blue_(levels(color.b * opacity)),
        alpha_(levels(Mode == SplatBlend::add ? 0 : color.a * opacity)) {}

  HWY_INLINE void paint(Floats coverage, Pixel* pixels) const {
    const Pairs red_blue = paired(hn::Mul(red_, coverage), hn::Mul(blue_, coverage));
    const Pairs green_alpha = paired(hn::Mul(green_, coverage), hn::Mul(alpha_, coverage));
    auto* bytes = reinterpret_cast<std::uint8_t*>(pixels);
    Pairs behind = hn::BitCast(Halves(), hn::LoadU(Bytes(), bytes));
    if constexpr (Mode == SplatBlend::normal) {
      const Pairs alphas = paired(hn::Mul(alpha_, coverage), hn::Mul(alpha_, coverage));
      behind = let_through(behind, alphas, alphas);
    } else if constexpr (Mode == SplatBlend::screen) {
      behind = let_through(behind, red_blue, green_alpha);
    }
    const Pairs source = hn::Or(red_blue, hn::ShiftLeft<8>(green_alpha));
    hn::StoreU(hn::SaturatedAdd(hn::BitCast(Bytes(), behind), hn::BitCast(Bytes(), source)), Bytes(), bytes);
  }

 private:
  using Bytes = hn::Repartition<std::uint8_t, Tag>;
  using Halves = hn::Repartition<std::uint16_t, Tag>;
  using Pairs = hn::Vec<Halves>;  // two channels of each pixel

  static HWY_INLINE Floats levels(float channel) { return hn::Set(Tag(), std::min(channel, 1.0F) * 255); }

  static HWY_INLINE Pairs paired(Floats low, Floats high) {
    // Adding 2^23 leaves the nearest whole number in a float's low bits.
    const auto whole = [](Floats level) HWY_ATTR {
      return hn::BitCast(hn::RebindToUnsigned<Tag>(), hn::Add(level, hn::Set(Tag(), 0x1p23F)));
    };
    return hn::OddEven(hn::BitCast(Halves(), hn::ShiftLeft<16>(whole(high))),
                       hn::BitCast(Halves(), whole(low)));
  }

  /// Multiplies each byte by 1 - cover / 255.
  static HWY_INLINE Pairs let_through(Pairs pixels, Pairs red_blue_cover, Pairs green_alpha_cover) {
    const Pairs low_byte = hn::Set(Halves(), 255);
    const auto in_high_byte = [low_byte](Pairs channels, Pairs cover) HWY_ATTR {
      const Pairs product = hn::Mul(channels, hn::Xor(cover, low_byte));
      return hn::Add(hn::Add(product, hn::ShiftRight<8>(product)), hn::Set(Halves(), 128));
    };
    return hn::Or(hn::ShiftRight<8>(in_high_byte(hn::And(pixels, low_byte), red_blue_cover)),
                  hn::AndNot(low_byte, in_high_byte(hn::ShiftRight<8>(pixels), green_alpha_cover)));
  }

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
  StandIn(float of_radius, SplatShape shape) : radius(of_radius) {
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

  float radius;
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
  const SplatBrush<Tag, Mode> brush(sprite.color, opacity);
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

/// For an upright sprite that is all stand-in and lies within 3 x 3 pixels. With no branch that depends on
/// its place, the CPU works on several at once.
template <SplatBlend Mode>
HWY_INLINE void paint_speck(const Sprite& sprite, StandIn square, float opacity, const Patch& patch) {
  const Narrow tag;
  const SplatBrush<Narrow, Mode> brush(sprite.color, opacity);
  const int left = static_cast<int>(sprite.x) - 1;
  const int top = static_cast<int>(sprite.y) - 1;
  Pixel* const corner = patch.address_of(left, top);
  const auto across = hn::Add(hn::Iota(tag, 0.5F), hn::Set(tag, static_cast<float>(left) - sprite.x));
  const auto down = hn::Add(hn::Iota(tag, 0.5F), hn::Set(tag, static_cast<float>(top) - sprite.y));
  const auto columns = hn::Mul(square.cover(tag, across), hn::Set(tag, square.density));
  const auto rows = square.cover(tag, down);
  const std::ptrdiff_t stride = patch.area.width;
  brush.paint(hn::Mul(columns, hn::Broadcast<0>(rows)), corner);
  brush.paint(hn::Mul(columns, hn::Broadcast<1>(rows)), corner + stride);
  brush.paint(hn::Mul(columns, hn::Broadcast<2>(rows)), corner + 2 * stride);
}

template <SplatBlend Mode>
HWY_NOINLINE void paint_sprite(const Sprite& sprite, SplatStyle style, const Patch& patch, PixelRect area) {
  const float radius = sprite.half_height;
  const StandIn square(radius, style.shape);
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

template <SplatBlend Mode>
HWY_FLATTEN void paint_sprites(std::span<const Sprite> sprites, SplatStyle style, Patch patch,
                               PixelRect area) {
  const Float4 inner = float4(area.x + 1, area.y + 1, area.x + area.width - 1, area.y + area.height - 1);
  const auto is_speck = [inner](const Sprite& sprite) {
    return sprite.half_height <= 1 && sprite.direction_y == 0 && sprite.x >= inner[0] &&
           sprite.y >= inner[1] && sprite.x < inner[2] && sprite.y < inner[3];
  };
  StandIn square(1, style.shape);
  constexpr std::size_t ahead = 16;  // scattered specks would each wait for memory
  for (std::size_t i = 0; i < sprites.size(); ++i) {
    if (i + ahead < sprites.size() && is_speck(sprites[i + ahead])) {
      const Pixel* middle =
          patch.address_of(static_cast<int>(sprites[i + ahead].x), static_cast<int>(sprites[i + ahead].y));
      for (const Pixel* row : {middle - patch.area.width, middle, middle + patch.area.width}) {
        // A row's ends may lie in two cache lines.
        hwy::Prefetch(row - 1);
        hwy::Prefetch(row + 2);
      }
    }
    if (is_speck(sprites[i])) {
      if (sprites[i].half_height != square.radius) square = {sprites[i].half_height, style.shape};
      paint_speck<Mode>(sprites[i], square, style.opacity, patch);
    } else {
      paint_sprite<Mode>(sprites[i], style, patch, area);
    }
  }
}

void splat_sprites(std::span<const Sprite> sprites, SplatStyle style, const Patch& patch, PixelRect area) {
  switch (style.blend) {
    case SplatBlend::normal: return paint_sprites<SplatBlend::normal>(sprites, style, patch, area);
    case SplatBlend::add: return paint_sprites<SplatBlend::add>(sprites, style, patch, area);
    case SplatBlend::screen: return paint_sprites<SplatBlend::screen>(sprites, style, patch, area);
  }
}

#endif

}  // namespace fxreel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fxreel {

HWY_EXPORT(has_vectors);
HWY_EXPORT(splat_sprites);

bool can_splat() { return HWY_DYNAMIC_DISPATCH(has_vectors)(); }

void splat(std::span<const Sprite> sprites, SplatStyle style, const Patch& patch, PixelRect area) {
  HWY_DYNAMIC_DISPATCH(splat_sprites)(sprites, style, patch, area);
}

}  // namespace fxreel
#endif
