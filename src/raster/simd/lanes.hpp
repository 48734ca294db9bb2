#pragma once

// A part of raster/cpu_draw.cpp, which has its includes.

namespace fxreel::HWY_NAMESPACE {

// Eight pixels side by side, with GLSL's words for working on them.

namespace hn = hwy::HWY_NAMESPACE;

constexpr int lanes = 8;
using FloatTag = hn::FixedTag<float, lanes>;
using IntTag = hn::RebindToSigned<FloatTag>;
using WordTag = hn::RebindToUnsigned<FloatTag>;
using PairTag = hn::Repartition<std::int16_t, FloatTag>;
using UnsignedPairTag = hn::Repartition<std::uint16_t, FloatTag>;
using Ints = hn::Vec<IntTag>;
using Words = hn::Vec<WordTag>;
using Pairs = hn::Vec<PairTag>;  // two channels of each pixel
using Choice = hn::Mask<FloatTag>;

struct Floats {
  Floats() = default;
  HWY_INLINE Floats(hn::Vec<FloatTag> each) : v(each) {}
  HWY_INLINE Floats(float all) : v(hn::Set(FloatTag(), all)) {}

  hn::Vec<FloatTag> v{};
};

HWY_INLINE Floats operator+(Floats a, Floats b) { return hn::Add(a.v, b.v); }
HWY_INLINE Floats operator-(Floats a, Floats b) { return hn::Sub(a.v, b.v); }
HWY_INLINE Floats operator*(Floats a, Floats b) { return hn::Mul(a.v, b.v); }
HWY_INLINE Floats operator/(Floats a, Floats b) { return hn::Div(a.v, b.v); }
HWY_INLINE Choice operator<(Floats a, Floats b) { return hn::Lt(a.v, b.v); }
HWY_INLINE Floats mul_add(Floats a, Floats b, Floats c) { return hn::MulAdd(a.v, b.v, c.v); }
/// These give `b` where `a` is no number.
HWY_INLINE Floats min(Floats a, Floats b) { return hn::Min(a.v, b.v); }
HWY_INLINE Floats max(Floats a, Floats b) { return hn::Max(a.v, b.v); }
HWY_INLINE Floats abs(Floats a) { return hn::Abs(a.v); }
HWY_INLINE Floats sqrt(Floats a) { return hn::Sqrt(a.v); }
HWY_INLINE Floats floor(Floats a) { return hn::Floor(a.v); }
HWY_INLINE Floats choose(Choice choice, Floats yes, Floats no) { return hn::IfThenElse(choice, yes.v, no.v); }
HWY_INLINE bool all(Choice choice) { return hn::AllTrue(FloatTag(), choice); }
HWY_INLINE Floats clamp(Floats a, Floats low, Floats high) { return min(max(a, low), high); }
HWY_INLINE Floats saturated(Floats a) { return clamp(a, 0, 1); }
HWY_INLINE Floats mix(Floats a, Floats b, Floats share) { return mul_add(b - a, share, a); }
HWY_INLINE Floats length(Floats x, Floats y) { return sqrt(mul_add(x, x, y * y)); }
/// GLSL's `smoothstep` from 0 to 1.
HWY_INLINE Floats smooth(Floats a) {
  const Floats share = saturated(a);
  return share * share * mul_add(share, -2, 3);
}
HWY_INLINE Floats exp(Floats a) { return hn::Exp(FloatTag(), clamp(a, -80, 80).v); }
/// For a base above 0.
HWY_INLINE Floats pow(Floats base, Floats exponent) {
  return exp(exponent * hn::Log(FloatTag(), max(base, 1e-30F).v));
}
/// From 0 to pi, for a `y` that is not negative.
HWY_INLINE Floats angle_of(Floats y, Floats x) {
  return std::numbers::pi_v<float> / 2 - Floats(hn::Atan(FloatTag(), (x / max(y, 1e-20F)).v));
}
HWY_INLINE Floats counting_from(float first) { return hn::Iota(FloatTag(), 0) + hn::Set(FloatTag(), first); }

HWY_INLINE Ints ints(int all) { return hn::Set(IntTag(), all); }
/// Of a * b + c, which must lie within 2^22 of 0. Adding 1.5 * 2^23 leaves the nearest whole number in the
/// low bits.
HWY_INLINE Ints nearest(Floats a, float b = 1, float c = 0) {
  constexpr float shift = 0x1.8p23F;
  return hn::BitCast(IntTag(), mul_add(a, b, c + shift).v) - ints(std::bit_cast<int>(shift));
}
HWY_INLINE Floats as_floats(Ints a) { return hn::ConvertTo(FloatTag(), a); }

/// Premultiplied.
struct Colors {
  Floats r;
  Floats g;
  Floats b;
  Floats a;
};

HWY_INLINE Colors colors(Premultiplied c) { return {c.r, c.g, c.b, c.a}; }
HWY_INLINE Colors colors(const Float4& c) { return {c[0], c[1], c[2], c[3]}; }
HWY_INLINE Colors operator+(const Colors& p, const Colors& q) {
  return {p.r + q.r, p.g + q.g, p.b + q.b, p.a + q.a};
}
HWY_INLINE Colors operator*(const Colors& p, const Colors& q) {
  return {p.r * q.r, p.g * q.g, p.b * q.b, p.a * q.a};
}
HWY_INLINE Colors operator*(const Colors& p, Floats k) { return {p.r * k, p.g * k, p.b * k, p.a * k}; }
HWY_INLINE Colors mul_add(const Colors& p, Floats k, const Colors& q) {
  return {mul_add(p.r, k, q.r), mul_add(p.g, k, q.g), mul_add(p.b, k, q.b), mul_add(p.a, k, q.a)};
}
HWY_INLINE Colors mix(const Colors& p, const Colors& q, Floats k) {
  return {mix(p.r, q.r, k), mix(p.g, q.g, k), mix(p.b, q.b, k), mix(p.a, q.a, k)};
}
HWY_INLINE Colors min(const Colors& p, Floats most) {
  return {min(p.r, most), min(p.g, most), min(p.b, most), min(p.a, most)};
}
HWY_INLINE Colors saturated(const Colors& p) {
  return {saturated(p.r), saturated(p.g), saturated(p.b), saturated(p.a)};
}
HWY_INLINE Colors choose(Choice choice, const Colors& p, const Colors& q) {
  return {choose(choice, p.r, q.r), choose(choice, p.g, q.g), choose(choice, p.b, q.b),
          choose(choice, p.a, q.a)};
}
HWY_INLINE Floats brightest(const Colors& p) { return max(p.r, max(p.g, p.b)); }
HWY_INLINE Floats luma_of(const Colors& p) {
  return mul_add(p.r, 0.2126F, mul_add(p.g, 0.7152F, p.b * 0.0722F));
}

/// Bytes, each in 16 bits, where they can be multiplied.
struct Levels {
  Pairs red_blue;
  Pairs green_alpha;
};

HWY_INLINE Levels white() { return {hn::Set(PairTag(), 255), hn::Set(PairTag(), 255)}; }

HWY_INLINE Levels levels_of(Words pixels) {
  const auto halves = hn::BitCast(UnsignedPairTag(), pixels);
  return {hn::BitCast(PairTag(), halves & hn::Set(UnsignedPairTag(), 255)),
          hn::BitCast(PairTag(), hn::ShiftRight<8>(halves))};
}

HWY_INLINE Words pixels_of(const Levels& levels) {
  return hn::BitCast(WordTag(), levels.red_blue | hn::ShiftLeft<8>(levels.green_alpha));
}

HWY_INLINE Pairs paired(Ints low, Ints high) { return hn::BitCast(PairTag(), low | hn::ShiftLeft<16>(high)); }

HWY_INLINE Levels levels_of(const Colors& color) {
  // Adding 2^23 leaves the nearest whole number in a float's low bits.
  const auto level = [](Floats channel) HWY_ATTR {
    return hn::BitCast(PairTag(), mul_add(saturated(channel), 255, 0x1p23F).v);
  };
  const auto pair = [](Pairs low, Pairs high) HWY_ATTR {
    return hn::OddEven(hn::BitCast(PairTag(), hn::ShiftLeft<16>(hn::BitCast(IntTag(), high))), low);
  };
  return {pair(level(color.r), level(color.b)), pair(level(color.g), level(color.a))};
}

HWY_INLINE Colors colors(const Levels& levels) {
  const auto low = [](Pairs pairs)
                       HWY_ATTR { return as_floats(hn::BitCast(IntTag(), pairs) & ints(0xffff)); };
  const auto high = [](Pairs pairs)
                        HWY_ATTR { return as_floats(hn::ShiftRight<16>(hn::BitCast(IntTag(), pairs))); };
  return Colors{low(levels.red_blue), low(levels.green_alpha), high(levels.red_blue),
                high(levels.green_alpha)} *
         (1.0F / 255);
}

/// `share` is in 32,768ths.
HWY_INLINE Levels mix(const Levels& p, const Levels& q, Pairs share) {
  return {p.red_blue + hn::MulFixedPoint15(q.red_blue - p.red_blue, share),
          p.green_alpha + hn::MulFixedPoint15(q.green_alpha - p.green_alpha, share)};
}

HWY_INLINE bool is_zero(Words words) { return hn::AllTrue(WordTag(), words == hn::Zero(WordTag())); }

using HalfTag = hn::Rebind<hwy::float16_t, FloatTag>;
HWY_INLINE Floats load_halves(const std::uint16_t* halves) {
  return hn::PromoteTo(FloatTag(), hn::LoadU(HalfTag(), reinterpret_cast<const hwy::float16_t*>(halves)));
}
HWY_INLINE void store_halves(Floats values, std::uint16_t* halves) {
  hn::StoreU(hn::DemoteTo(HalfTag(), values.v), HalfTag(), reinterpret_cast<hwy::float16_t*>(halves));
}

}  // namespace fxreel::HWY_NAMESPACE
