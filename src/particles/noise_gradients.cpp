#include "particles/noise_gradients.hpp"

// Highway compiles this file once for each instruction set and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "particles/noise_gradients.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fxreel::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Reals = hn::CappedTag<double, 8>;
using Words = hn::RebindToUnsigned<Reals>;
using Real = hn::Vec<Reals>;
using Word = hn::Vec<Words>;
using Column = std::array<double, NoiseRun::longest>;

HWY_INLINE Real all(double number) { return hn::Set(Reals(), number); }

/// Splits coordinates into cells, wrapped as by `maths::wrap`, and what is left of them.
HWY_INLINE void split_off_cells(Column& coordinates, Column& cells, std::int64_t period, std::size_t count) {
  const Real whole = all(static_cast<double>(period));
  for (std::size_t i = 0; i < count; i += hn::Lanes(Reals())) {
    const Real value = hn::LoadU(Reals(), &coordinates[i]);
    const Real rest = hn::Sub(value, hn::Mul(whole, hn::Floor(hn::Div(value, whole))));
    const Real wrapped = hn::IfThenElseZero(hn::And(hn::Ge(rest, all(0)), hn::Lt(rest, whole)), rest);
    const Real cell = hn::Floor(wrapped);
    hn::StoreU(cell, Reals(), &cells[i]);
    hn::StoreU(hn::Sub(wrapped, cell), Reals(), &coordinates[i]);
  }
}

HWY_INLINE Real fade(Real t) {
  return hn::Mul(hn::Mul(hn::Mul(t, t), t),
                 hn::Add(hn::Mul(t, hn::Sub(hn::Mul(t, all(6)), all(15))), all(10)));
}

HWY_INLINE Real fade_slope(Real t) {
  const Real rest = hn::Sub(t, all(1));
  return hn::Mul(hn::Mul(hn::Mul(hn::Mul(all(30), t), t), rest), rest);
}

// What the lattice plane below a place (0) or above it (1) contributes.
HWY_INLINE Real offset_from(int plane, Real t) { return plane == 0 ? t : hn::Sub(t, all(1)); }
HWY_INLINE Real weight_of(int plane, Real t) { return plane == 0 ? hn::Sub(all(1), fade(t)) : fade(t); }
HWY_INLINE Real weight_slope_of(int plane, Real t) {
  return plane == 0 ? hn::Neg(fade_slope(t)) : fade_slope(t);
}

/// A pair of bits at the top of a double reads as ±2 or ±0.
template <int Pair>
HWY_INLINE Real slope_in(Word slopes) {
  const Word top = hn::And(hn::ShiftLeft<2 * Pair>(slopes), hn::Set(Words(), std::uint64_t{3} << 62U));
  return hn::Mul(hn::BitCast(Reals(), top), all(0.5));
}

/// Adds the corners from this one on.
template <int Corner>
HWY_INLINE void add_corners(Word slopes, Real x, Real y, Real z, Real& sum_x, Real& sum_y) {
  constexpr int column = Corner % 2;
  constexpr int row = Corner / 2 % 2;
  constexpr int layer = Corner / 4;
  const Real slope_x = slope_in<3 * Corner>(slopes);
  const Real slope_y = slope_in<3 * Corner + 1>(slopes);
  const Real value =
      hn::Add(hn::Add(hn::Mul(slope_x, offset_from(column, x)), hn::Mul(slope_y, offset_from(row, y))),
              hn::Mul(slope_in<3 * Corner + 2>(slopes), offset_from(layer, z)));
  const Real along_x =
      hn::Add(hn::Mul(weight_slope_of(column, x), value), hn::Mul(weight_of(column, x), slope_x));
  const Real along_y = hn::Add(hn::Mul(weight_slope_of(row, y), value), hn::Mul(weight_of(row, y), slope_y));
  sum_x = hn::Add(sum_x, hn::Mul(hn::Mul(along_x, weight_of(row, y)), weight_of(layer, z)));
  sum_y = hn::Add(sum_y, hn::Mul(hn::Mul(along_y, weight_of(column, x)), weight_of(layer, z)));
  if constexpr (Corner < 7) add_corners<Corner + 1>(slopes, x, y, z, sum_x, sum_y);
}

void gradients(NoiseLattice& lattice, NoiseRun& run, std::size_t count) {
  NoiseRun cells;
  split_off_cells(run.x, cells.x, NoiseLattice::side, count);
  split_off_cells(run.y, cells.y, NoiseLattice::side, count);
  split_off_cells(run.z, cells.z, lattice.layers(), count);
  std::array<std::uint64_t, NoiseRun::longest> slopes{};
  for (std::size_t i = 0; i < count; ++i) {
    slopes[i] =
        lattice.slopes_around(static_cast<std::int64_t>(cells.x[i]), static_cast<std::int64_t>(cells.y[i]),
                              static_cast<std::int64_t>(cells.z[i]));
  }
  for (std::size_t i = 0; i < count; i += hn::Lanes(Reals())) {
    Real sum_x = all(0);
    Real sum_y = all(0);
    add_corners<0>(hn::LoadU(Words(), &slopes[i]), hn::LoadU(Reals(), &run.x[i]),
                   hn::LoadU(Reals(), &run.y[i]), hn::LoadU(Reals(), &run.z[i]), sum_x, sum_y);
    hn::StoreU(sum_x, Reals(), &run.x[i]);
    hn::StoreU(sum_y, Reals(), &run.y[i]);
  }
}

}  // namespace fxreel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fxreel {

HWY_EXPORT(gradients);

void take_gradients(NoiseLattice& lattice, NoiseRun& run, std::size_t count) {
  HWY_DYNAMIC_DISPATCH(gradients)(lattice, run, count);
}

}  // namespace fxreel
#endif
