#pragma once

// A part of raster/cpu_draw.cpp, which has its includes.

namespace fxreel::HWY_NAMESPACE {

/// Of a target, from a pixel on.
HWY_INLINE Colors texels_at(const TexelGrid& grid, int x, int y) {
  if (grid.holds_bytes()) return colors(levels_of(hn::LoadU(WordTag(), grid.bytes_at(x, y))));
  const std::uint16_t* red = grid.halves_at(x, y);
  return {load_halves(red), load_halves(red + grid.plane), load_halves(red + 2 * grid.plane),
          load_halves(red + 3 * grid.plane)};
}

/// Fetches a small part of a grid of bytes into the cache. Its rows are too short for the CPU to see a
/// pattern in.
HWY_INLINE void prefetch_part(const TexelGrid& grid, const Rect& part) {
  constexpr int most = 96;        // texels each way
  constexpr int cache_line = 16;  // texels
  const Rect within = intersection(part, Rect{{}, PixelSize{grid.width - 1, grid.height - 1}.as_vector()});
  if (!grid.holds_bytes() || within.empty() || !(within.size().x < most && within.size().y < most)) return;
  const int left = static_cast<int>(within.min.x);
  const int right = static_cast<int>(within.max.x);
  for (int y = static_cast<int>(within.min.y); y <= static_cast<int>(within.max.y); ++y) {
    for (int x = left; x < right; x += cache_line) hwy::Prefetch(grid.bytes_at(x, y));
    hwy::Prefetch(grid.bytes_at(right, y));
  }
}

/// Along one axis: the texels on both sides of each place, and the second's share in 256ths.
struct Taps {
  Ints low;
  Ints high;
  Ints share;
};

HWY_INLINE Taps taps_at(Floats fraction, int side, bool repeats, bool is_nearest) {
  const Floats within = repeats ? fraction - floor(fraction) : saturated(fraction);
  const Ints last = ints(side - 1);
  if (is_nearest) {
    const Ints index = hn::Min(hn::Max(nearest(floor(within * static_cast<float>(side))), ints(0)), last);
    return {index, index, ints(0)};
  }
  const Ints fixed = nearest(max(within, 0), static_cast<float>(side) * 256, -128);
  const Ints low = hn::ShiftRight<8>(fixed);
  const Ints high = low + ints(1);
  if (!repeats) return {hn::Max(low, ints(0)), hn::Min(high, last), fixed & ints(255)};
  return {hn::IfThenElse(low < ints(0), last, low), hn::IfThenZeroElse(high > last, high), fixed & ints(255)};
}

/// For rows that all lanes share. Eight texels in a row are loaded far faster than they are gathered.
struct RowReach {
  int row_low;
  int row_high;
  int first;
  bool is_near;  // all of `low` lie within eight texels from `first`, and all of `high` within eight from the
                 // next
};

HWY_INLINE RowReach reach_of(const Taps& across, const Taps& down, int width) {
  const int first = hn::GetLane(across.low);
  const Ints row_low = hn::Set(IntTag(), hn::GetLane(down.low));
  const Ints row_high = hn::Set(IntTag(), hn::GetLane(down.high));
  const Ints strays = hn::AndNot(ints(7), (across.low - ints(first)) | (across.high - ints(first + 1))) |
                      (down.low ^ row_low) | (down.high ^ row_high);
  return {hn::GetLane(down.low), hn::GetLane(down.high), first,
          first + lanes < width && is_zero(hn::BitCast(WordTag(), strays))};
}

HWY_INLINE Words gathered(const TexelGrid& grid, Ints offsets) {
  return hn::GatherIndex(WordTag(), grid.bytes_at(0, 0), offsets);
}

/// The texels at some offsets, and those that follow them. Loading pairs is quicker than gathering twice.
HWY_INLINE std::array<Words, 2> pairs_at(const std::uint32_t* texels,
                                         const std::array<std::int32_t, lanes>& offsets) {
  const hn::Half<WordTag> half;
  const auto two = [&](std::size_t lane) HWY_ATTR {
    const hn::Half<decltype(half)> pair;
    return hn::Combine(half, hn::LoadU(pair, texels + offsets[lane + 1]),
                       hn::LoadU(pair, texels + offsets[lane]));
  };
  const Words early = hn::Combine(WordTag(), two(2), two(0));
  const Words late = hn::Combine(WordTag(), two(6), two(4));
  return {hn::ConcatEven(WordTag(), late, early), hn::ConcatOdd(WordTag(), late, early)};
}

/// Between an upper and a lower pair of texels, by shares in 256ths. False if all are clear.
HWY_INLINE bool between(const std::array<Words, 4>& four, Ints across, Ints down, Levels& out) {
  if (is_zero(four[0] | four[1] | four[2] | four[3])) return false;
  const Pairs sideways = hn::ShiftLeft<7>(paired(across, across));
  out = mix(mix(levels_of(four[0]), levels_of(four[1]), sideways),
            mix(levels_of(four[2]), levels_of(four[3]), sideways), hn::ShiftLeft<7>(paired(down, down)));
  return true;
}

/// False if all that it reads is clear. `is_upright` tells that the lanes are likely to share their rows.
HWY_INLINE bool sample_bytes(const TexelGrid& grid, const Taps& across, const Taps& down, bool is_upright,
                             Levels& out) {
  std::array<Words, 4> four;
  RowReach reach{};
  if (is_upright) reach = reach_of(across, down, grid.width);
  if (reach.is_near) {
    const auto lows = hn::IndicesFromVec(WordTag(), across.low - ints(reach.first));
    const auto highs = hn::IndicesFromVec(WordTag(), across.high - ints(reach.first + 1));
    const std::uint32_t* above = grid.bytes_at(reach.first, reach.row_low);
    const std::uint32_t* below = grid.bytes_at(reach.first, reach.row_high);
    four = {hn::TableLookupLanes(hn::LoadU(WordTag(), above), lows),
            hn::TableLookupLanes(hn::LoadU(WordTag(), above + 1), highs),
            hn::TableLookupLanes(hn::LoadU(WordTag(), below), lows),
            hn::TableLookupLanes(hn::LoadU(WordTag(), below + 1), highs)};
  } else if (is_zero(hn::BitCast(WordTag(),
                                 (across.high - across.low - ints(1)) | (down.high - down.low - ints(1))))) {
    HWY_ALIGN std::array<std::int32_t, lanes> offsets;
    hn::Store(down.low * ints(grid.width) + across.low, IntTag(), offsets.data());
    const std::array<Words, 2> above = pairs_at(grid.bytes_at(0, 0), offsets);
    const std::array<Words, 2> below = pairs_at(grid.bytes_at(0, 1), offsets);
    hwy::Prefetch(grid.bytes_at(0, 0) + std::min(offsets[lanes - 1] + 4 * grid.width,
                                                 (grid.height - 1) * grid.width));  // for a large facet
    four = {above[0], above[1], below[0], below[1]};
  } else {
    const Ints above = down.low * ints(grid.width);
    const Ints below = down.high * ints(grid.width);
    four = {gathered(grid, above + across.low), gathered(grid, above + across.high),
            gathered(grid, below + across.low), gathered(grid, below + across.high)};
  }
  return between(four, across.share, down.share, out);
}

/// The same for a level that has its `squares`, each of which is one load.
HWY_INLINE bool sample_squares(const TexelGrid& grid, Floats u, Floats v, Levels& out) {
  const Ints x = nearest(saturated(u), static_cast<float>(grid.width) * 256, 128);
  const Ints y = nearest(saturated(v), static_cast<float>(grid.height) * 256, 128);
  HWY_ALIGN std::array<std::int32_t, lanes> places;
  hn::Store(hn::ShiftRight<8>(y) * ints(grid.width + 1) + hn::ShiftRight<8>(x), IntTag(), places.data());
  const hn::Half<WordTag> half;
  const auto pair = [&](std::size_t lane) HWY_ATTR {
    return hn::Combine(WordTag(), hn::LoadU(half, grid.squares[places[lane + 4]].data()),
                       hn::LoadU(half, grid.squares[places[lane]].data()));
  };
  // From a square for each lane to a vector for each corner.
  const hn::Repartition<std::uint64_t, WordTag> wide;
  const std::array<Words, 4> squares{pair(0), pair(1), pair(2), pair(3)};
  const auto upper = hn::BitCast(wide, hn::InterleaveLower(squares[0], squares[1]));
  const auto upper_rest = hn::BitCast(wide, hn::InterleaveLower(squares[2], squares[3]));
  const auto lower = hn::BitCast(wide, hn::InterleaveUpper(WordTag(), squares[0], squares[1]));
  const auto lower_rest = hn::BitCast(wide, hn::InterleaveUpper(WordTag(), squares[2], squares[3]));
  return between({hn::BitCast(WordTag(), hn::InterleaveLower(upper, upper_rest)),
                  hn::BitCast(WordTag(), hn::InterleaveUpper(wide, upper, upper_rest)),
                  hn::BitCast(WordTag(), hn::InterleaveLower(lower, lower_rest)),
                  hn::BitCast(WordTag(), hn::InterleaveUpper(wide, lower, lower_rest))},
                 x & ints(255), y & ints(255), out);
}

HWY_INLINE Words nearest_bytes(const TexelGrid& grid, Ints columns, Ints rows) {
  const int first = hn::GetLane(columns);
  const int row = hn::GetLane(rows);
  const Ints strays = hn::AndNot(ints(7), columns - ints(first)) | (rows ^ ints(row));
  if (first + lanes > grid.width || !is_zero(hn::BitCast(WordTag(), strays)))
    return gathered(grid, rows * ints(grid.width) + columns);
  return hn::TableLookupLanes(hn::LoadU(WordTag(), grid.bytes_at(first, row)),
                              hn::IndicesFromVec(WordTag(), columns - ints(first)));
}

/// The half floats of one plane at any offsets.
HWY_INLINE Floats gathered_halves(const std::uint16_t* plane, Ints offsets) {
  const Words pairs =
      hn::GatherOffset(WordTag(), reinterpret_cast<const std::uint32_t*>(plane), offsets + offsets);
  const auto halves =
      hn::DemoteTo(hn::Rebind<std::uint16_t, FloatTag>(), hn::BitCast(IntTag(), pairs) & ints(0xffff));
  return hn::PromoteTo(FloatTag(), hn::BitCast(HalfTag(), halves));
}

/// Between the texels of half floats, at places in texels. One row lies at `y` for all the lanes.
HWY_INLINE Colors halves_in_row(const TexelGrid& grid, Floats x, float y) {
  const float place_y = std::clamp(y - 0.5F, 0.0F, static_cast<float>(grid.height - 1));
  const int row = static_cast<int>(place_y);
  const float share_y = place_y - static_cast<float>(row);
  const std::ptrdiff_t to_next_row = share_y > 0 ? 4 * grid.plane : 0;

  const Floats place = clamp(x - 0.5F, 0, static_cast<float>(grid.width - 1));
  const Floats whole = floor(place);
  const Floats share = place - whole;
  const Ints low = nearest(whole);
  const int first = hn::GetLane(low);
  const Ints steps = low - ints(first);
  // What lies past the last texel may be no number, even with a share of 0.
  const Choice is_between = Floats(0) < share;
  const auto in_rows = [&](const std::uint16_t* above) HWY_ATTR {
    const Floats upper = load_halves(above);
    return to_next_row == 0 ? upper : mix(upper, load_halves(above + to_next_row), share_y);
  };
  const auto for_channels = [&](const auto& read) HWY_ATTR {
    const std::uint16_t* red = grid.halves_at(first, row);
    return Colors{read(red), read(red + grid.plane), read(red + 2 * grid.plane), read(red + 3 * grid.plane)};
  };
  const auto mixed = [&](Floats left, Floats right)
                         HWY_ATTR { return choose(is_between, mix(left, right, share), left); };

  if (is_zero(hn::BitCast(WordTag(), hn::AndNot(ints(7), steps)))) {
    const auto order = hn::IndicesFromVec(FloatTag(), steps);
    if (hn::AllFalse(FloatTag(), is_between))
      return for_channels([&](const std::uint16_t* from)
                              HWY_ATTR { return Floats(hn::TableLookupLanes(in_rows(from).v, order)); });
    return for_channels([&](const std::uint16_t* from) HWY_ATTR {
      return mixed(hn::TableLookupLanes(in_rows(from).v, order),
                   hn::TableLookupLanes(in_rows(from + 1).v, order));
    });
  }
  if (is_zero(hn::BitCast(WordTag(), hn::AndNot(ints(15), steps)))) {
    const auto order = hn::IndicesFromVec(FloatTag(), steps & ints(7));
    const Choice is_far = Floats(7) < as_floats(steps);
    const auto picked = [&](const std::uint16_t* from) HWY_ATTR {
      return choose(is_far, hn::TableLookupLanes(in_rows(from + lanes).v, order),
                    hn::TableLookupLanes(in_rows(from).v, order));
    };
    return for_channels([&](const std::uint16_t* from)
                            HWY_ATTR { return mixed(picked(from), picked(from + 1)); });
  }
  const auto picked = [&](const std::uint16_t* from) HWY_ATTR {
    return mix(gathered_halves(from, steps), gathered_halves(from + to_next_row, steps), share_y);
  };
  return for_channels([&](const std::uint16_t* from)
                          HWY_ATTR { return mixed(picked(from), picked(from + 1)); });
}

/// The same anywhere, at fractions of its sides.
HWY_NOINLINE Colors sample_halves(const TexelGrid& grid, Floats u, Floats v, bool is_nearest) {
  const Taps across = taps_at(u, grid.width, false, is_nearest);
  const Taps down = taps_at(v, grid.height, false, is_nearest);
  const auto in_row = [&](Ints row) HWY_ATTR {
    const auto at = [&](Ints column) HWY_ATTR {
      const Ints offsets = row * ints(4 * static_cast<int>(grid.plane)) + column;
      const std::uint16_t* red = grid.halves_at(0, 0);
      return Colors{gathered_halves(red, offsets), gathered_halves(red + grid.plane, offsets),
                    gathered_halves(red + 2 * grid.plane, offsets),
                    gathered_halves(red + 3 * grid.plane, offsets)};
    };
    return mix(at(across.low), at(across.high), as_floats(across.share) * (1.0F / 256));
  };
  return mix(in_row(down.low), in_row(down.high), as_floats(down.share) * (1.0F / 256));
}

/// GLSL's `texture` for one input.
class Sampler {
 public:
  static constexpr float mipmap_bias = -0.4F;

  explicit Sampler(const CpuInput& input)
      : levels_(input.levels),
        is_nearest_(input.sampling == Sampling::nearest),
        repeats_x_(input.wrap != Wrap::clamp),
        repeats_y_(input.wrap == Wrap::repeat),
        fine_(levels_.front()),
        coarse_(fine_) {}

  Vec2 size() const { return PixelSize{levels_.front().width, levels_.front().height}.as_vector(); }

  /// Says which fractions of it will be read soon.
  HWY_INLINE void expect(const Rect& part) const {
    if (levels_.front().squares == nullptr)
      prefetch_part(levels_.front(), {part.min * size(), part.max * size()});
  }

  /// From the steps of the two fractions to the next pixel and the next row.
  void fit_to(Vec2 u_slope, Vec2 v_slope) {
    const Vec2 u = u_slope * size().x;
    const Vec2 v = v_slope * size().y;
    int exponent = 0;
    // A software driver takes the logarithm as straight between powers of two.
    const double mantissa =
        std::frexp(std::max({u.x * u.x + v.x * v.x, u.y * u.y + v.y * v.y, 1e-30}), &exponent);
    choose_level((exponent + 2 * mantissa - 2) / 2 + mipmap_bias, v_slope.x == 0);
  }

  void choose_level(double level, bool is_upright) {
    level = level > 0 ? std::min(level, static_cast<double>(levels_.size() - 1)) : 0;
    const auto whole = static_cast<std::size_t>(level);
    fine_ = levels_[whole];
    coarse_ = levels_[std::min(whole + 1, levels_.size() - 1)];
    coarse_share_ =
        static_cast<std::int16_t>(static_cast<int>((level - static_cast<double>(whole)) * 256) * 128);
    is_upright_ = is_upright;
  }

  /// For bytes. False if all that it reads is clear.
  HWY_INLINE bool sample(Floats u, Floats v, Levels& out) const {
    out = Levels();
    const bool shows = in_level(fine_, u, v, out);
    if (coarse_share_ == 0) return shows;
    Levels coarse{};
    if (!in_level(coarse_, u, v, coarse) && !shows) return false;
    out = mix(out, coarse, hn::Set(PairTag(), coarse_share_));
    return true;
  }

  HWY_INLINE bool sample(Floats u, Floats v, Colors& out) const {
    if (!fine_.holds_bytes()) {
      out = sample_halves(fine_, u, v, is_nearest_);
      return true;
    }
    Levels levels;
    const bool shows = sample(u, v, levels);
    if (shows) out = colors(levels);
    return shows;
  }

  /// Its first level, if that alone is read, between its texels and with no repeats.
  const TexelGrid* plain_level() const {
    return coarse_share_ == 0 && fine_.texels == levels_.front().texels && !repeats_x_ ? &fine_ : nullptr;
  }
  bool is_nearest() const { return is_nearest_; }

  HWY_INLINE Colors at(Floats u, Floats v) const {
    Colors color;
    sample(u, v, color);
    return color;
  }

 private:
  HWY_INLINE bool in_level(const TexelGrid& grid, Floats u, Floats v, Levels& out) const {
    if (grid.squares != nullptr) return sample_squares(grid, u, v, out);
    const Taps across = taps_at(u, grid.width, repeats_x_, is_nearest_);
    const Taps down = taps_at(v, grid.height, repeats_y_, is_nearest_);
    if (!is_nearest_) return sample_bytes(grid, across, down, is_upright_, out);
    const Words texels = nearest_bytes(grid, across.low, down.low);
    out = levels_of(texels);
    return !is_zero(texels);
  }

  std::span<const TexelGrid> levels_;
  bool is_nearest_;
  bool repeats_x_;
  bool repeats_y_;
  TexelGrid fine_;
  TexelGrid coarse_;
  std::int16_t coarse_share_ = 0;  // in 32,768ths
  bool is_upright_ = true;
};

/// A target between its texels, at places in texels. All the lanes lie on one row.
HWY_INLINE Colors sample_row(const TexelGrid& grid, Floats x, float y) {
  if (!grid.holds_bytes()) return halves_in_row(grid, x, y);
  Levels levels{hn::Zero(PairTag()), hn::Zero(PairTag())};
  sample_bytes(grid, taps_at(x * (1.0F / static_cast<float>(grid.width)), grid.width, false, false),
               taps_at(y / static_cast<float>(grid.height), grid.height, false, false), true, levels);
  return colors(levels);
}

}  // namespace fxreel::HWY_NAMESPACE
