#pragma once

// A part of raster/cpu_draw.cpp, which has its includes.

namespace fxreel::HWY_NAMESPACE {

/// Blends colours into a target, as GL's blending does.
class Brush {
 public:
  Brush(const TexelGrid& target, Blend blend, float opacity)
      : target_(target), blend_(blend), opacity_(opacity) {
    if (blend == Blend::replace()) way_ = Way::replace;
    if (blend == Blend::normal()) way_ = Way::normal;
    if (blend == Blend::of(BlendMode::add)) way_ = Way::add;
    if (blend == Blend::both({Factor::one, Factor::one}) && !target.holds_bytes()) way_ = Way::sum;
    const auto keeps = [](Factor factor) {
      return factor == Factor::one || factor == Factor::one_minus_source_alpha ||
             factor == Factor::one_minus_source_color;
    };
    ignores_clear_ = keeps(blend.color.destination) && keeps(blend.alpha.destination);
  }

  /// Whether a source of all zeros changes nothing.
  bool ignores_clear() const { return ignores_clear_; }

  /// The first `count` lanes, or all.
  HWY_INLINE void paint(const Colors& color, int x, int y, int count) const {
    target_.holds_bytes() ? paint_bytes(levels_of(color), target_.bytes_at(x, y), count)
                          : paint_halves(color, x, y, count);
  }

  /// For a target of bytes.
  HWY_INLINE void paint(const Levels& levels, int x, int y, int count) const {
    paint_bytes(levels, target_.bytes_at(x, y), count);
  }

  bool holds_bytes() const { return target_.holds_bytes(); }

  /// Short rows are too short for the CPU to see a pattern in.
  HWY_INLINE void expect(int x, int y) const {
    if (target_.holds_bytes()) hwy::Prefetch(target_.bytes_at(x, std::min(y, target_.height - 1)));
  }

 private:
  enum class Way { replace, normal, add, sum, other };

  /// a * b / 255, rounded.
  static HWY_INLINE Pairs times(Pairs a, Pairs b) {
    const auto product = hn::BitCast(UnsignedPairTag(), a * b);
    return hn::BitCast(
        PairTag(), hn::ShiftRight<8>(product + hn::ShiftRight<8>(product) + hn::Set(UnsignedPairTag(), 128)));
  }

  static HWY_INLINE Words sum_of(const Levels& a, const Levels& b) {
    const hn::Repartition<std::uint8_t, FloatTag> bytes;
    return hn::BitCast(WordTag(),
                       hn::SaturatedAdd(hn::BitCast(bytes, pixels_of(a)), hn::BitCast(bytes, pixels_of(b))));
  }

  HWY_INLINE void paint_bytes(const Levels& source, std::uint32_t* pixels, int count) const {
    Words result = pixels_of(source);
    const bool hides_all =
        way_ == Way::replace ||
        (way_ == Way::normal && is_zero(hn::AndNot(result, hn::Set(WordTag(), 0xff000000U))));
    if (hides_all && count >= lanes) return hn::StoreU(result, WordTag(), pixels);
    const Words old = hn::LoadU(WordTag(), pixels);
    const Levels behind = levels_of(old);
    if (way_ == Way::normal) {
      const Ints alpha = hn::ShiftRight<16>(hn::BitCast(IntTag(), source.green_alpha));
      const Pairs rest = paired(alpha, alpha) ^ hn::Set(PairTag(), 255);
      result = sum_of(source, {times(behind.red_blue, rest), times(behind.green_alpha, rest)});
    } else if (way_ == Way::add) {
      result = sum_of({source.red_blue, hn::OddEven(hn::Zero(PairTag()), source.green_alpha)}, behind);
    } else if (way_ == Way::other) {
      result = by_factors(source, behind);
    }
    hn::StoreU(count >= lanes
                   ? result
                   : hn::IfThenElse(hn::FirstN(WordTag(), static_cast<std::size_t>(count)), result, old),
               WordTag(), pixels);
  }

  HWY_NOINLINE Words by_factors(Levels source, Levels behind) const {
    const auto weighed = [&](const Levels& levels, Factor Blend::Pair::*side) HWY_ATTR {
      const Levels factor = levels_of(factors(side, colors(source), colors(behind)));
      return Levels{times(levels.red_blue, factor.red_blue), times(levels.green_alpha, factor.green_alpha)};
    };
    return sum_of(weighed(source, &Blend::Pair::source), weighed(behind, &Blend::Pair::destination));
  }

  HWY_INLINE void paint_halves(const Colors& source, int x, int y, int count) const {
    Colors result = source;
    if (way_ != Way::replace || count < lanes) {
      const Colors behind = texels_at(target_, x, y);
      if (way_ == Way::normal) result = mul_add(behind, 1 - source.a, source);
      if (way_ == Way::add) result = behind + Colors{source.r, source.g, source.b, 0};
      if (way_ == Way::sum) result = behind + source;
      if (way_ == Way::other)
        result = source * factors(&Blend::Pair::source, source, behind) +
                 behind * factors(&Blend::Pair::destination, source, behind);
      if (count < lanes)
        result = choose(hn::FirstN(FloatTag(), static_cast<std::size_t>(count)), result, behind);
    }
    std::uint16_t* red = target_.halves_at(x, y);
    constexpr float largest = 65'504;  // beyond it lies infinity, which would turn into no number
    result = min(result, largest);
    store_halves(result.r, red);
    store_halves(result.g, red + target_.plane);
    store_halves(result.b, red + 2 * target_.plane);
    store_halves(result.a, red + 3 * target_.plane);
  }

  HWY_INLINE Colors factors(Factor Blend::Pair::*side, const Colors& source, const Colors& behind) const {
    Colors factor = factor_of(blend_.color.*side, source, behind);
    if (blend_.alpha.*side != blend_.color.*side) factor.a = factor_of(blend_.alpha.*side, source, behind).a;
    return factor;
  }

  HWY_INLINE Colors factor_of(Factor factor, const Colors& source, const Colors& behind) const {
    const auto grey = [](Floats level) HWY_ATTR { return Colors{level, level, level, level}; };
    switch (factor) {
      case Factor::zero: break;
      case Factor::one: return grey(1);
      case Factor::source_color: return source;
      case Factor::one_minus_source_color: return mul_add(source, -1, grey(1));
      case Factor::source_alpha: return grey(source.a);
      case Factor::one_minus_source_alpha: return grey(1 - source.a);
      case Factor::destination_color: return behind;
      case Factor::one_minus_destination_color: return mul_add(behind, -1, grey(1));
      case Factor::one_minus_destination_alpha: return grey(1 - behind.a);
      case Factor::one_minus_opacity: return grey(1 - opacity_);
    }
    return {};
  }

  TexelGrid target_;
  Blend blend_;
  float opacity_;
  Way way_ = Way::other;
  bool ignores_clear_;
};

}  // namespace fxreel::HWY_NAMESPACE
