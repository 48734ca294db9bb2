#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/geometry.hpp"
#include "base/random.hpp"

namespace fxreel {

/// The random slopes of gradient noise, at whole-numbered places. It remembers those around the cells that it
/// was last asked for, since a particle stays in one for many steps; that changes no result.
class NoiseLattice {
 public:
  static constexpr std::int64_t side = 1
                                       << 20;  // it repeats after so many cells, so any place fits an integer

  /// It repeats along z after `layers` cells, which are no more than `side`.
  NoiseLattice(RandomKey random, std::int64_t layers) : random_(random), layers_(layers), cells_(2) {}

  std::int64_t layers() const { return layers_; }
  void make_room_for(std::size_t places);

  /// Two bits for each of x, y and z at each corner, from the top bit down and with x changing fastest:
  /// whether the slope is negative, and whether it is ±1 instead of 0.
  std::uint64_t slopes_around(std::int64_t x, std::int64_t y, std::int64_t z) {
    const std::int64_t number = (z * side + y) * side + x;
    Cell& cell = cells_[(static_cast<std::uint64_t>(number) * 0x9e3779b97f4a7c15U) >> shift_];
    if (cell.number != number) cell = {number, draw_slopes(x, y, z)};
    return cell.slopes;
  }

 private:
  struct Cell {
    std::int64_t number = -1;
    std::uint64_t slopes = 0;
  };

  std::uint64_t draw_slopes(std::int64_t x, std::int64_t y, std::int64_t z) const;

  RandomKey random_;
  std::int64_t layers_;
  std::vector<Cell> cells_;  // a power of two
  unsigned shift_ = 63;      // from a hash to one of them
};

/// A smooth random flow in x and y that neither gathers nor spreads what it carries. Its swirls are about
/// one unit across and change along z; its typical length is 1.
class CurlNoise {
 public:
  /// It repeats along z after `layers` units, unless that is 0 or in the hundreds of thousands.
  explicit CurlNoise(RandomKey random, std::int64_t layers = 0);

  /// How many places it is asked for in each step.
  void make_room_for(std::size_t places);
  /// The same bits on any CPU, and whatever was asked before.
  void flows_at(std::span<const Vec3> places, std::span<Vec2> flows);

 private:
  bool repeats_;
  NoiseLattice coarse_;
  NoiseLattice fine_;
};

}  // namespace fxreel
