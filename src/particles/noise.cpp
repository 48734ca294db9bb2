#include "particles/noise.hpp"

#include <algorithm>
#include <bit>

#include "particles/noise_gradients.hpp"

namespace fxreel {
namespace {

enum class LatticeChannel { slope };

constexpr std::uint64_t slope_bits(int x, int y, int z) {
  const auto bits = [](int part) { return (part < 0 ? 2U : 0U) | (part != 0 ? 1U : 0U); };
  return bits(x) << 4U | bits(y) << 2U | bits(z);
}

/// Towards the middles of a cube's edges.
constexpr std::array<std::uint64_t, 12> slopes{
    slope_bits(1, 1, 0), slope_bits(-1, 1, 0), slope_bits(1, -1, 0), slope_bits(-1, -1, 0),
    slope_bits(1, 0, 1), slope_bits(-1, 0, 1), slope_bits(1, 0, -1), slope_bits(-1, 0, -1),
    slope_bits(0, 1, 1), slope_bits(0, -1, 1), slope_bits(0, 1, -1), slope_bits(0, -1, -1)};

// The finer octave is scaled and shifted so that the two lattices never line up.
constexpr double octave_scale = 2.13;
constexpr Vec3 octave_shift{0.4, 0.7, 0.2};
constexpr double octave_weight = 0.6;

}  // namespace

void NoiseLattice::make_room_for(std::size_t places) {
  constexpr std::size_t most_cells = 1 << 15;
  const std::size_t wanted = std::bit_ceil(std::min(4 * places, most_cells));
  if (wanted <= cells_.size()) return;
  cells_.assign(wanted, {});
  shift_ = static_cast<unsigned>(64 - std::countr_zero(wanted));
}

std::uint64_t NoiseLattice::draw_slopes(std::int64_t x, std::int64_t y, std::int64_t z) const {
  std::uint64_t bits = 0;
  for (const std::int64_t layer : {z, z + 1 == layers_ ? 0 : z + 1}) {
    for (const std::int64_t row : {y, (y + 1) % side}) {
      for (const std::int64_t column : {x, (x + 1) % side}) {
        const double choice =
            random_.child((layer * side + row) * side + column).uniform(LatticeChannel::slope);
        bits = bits << 6U | slopes[static_cast<std::size_t>(choice * slopes.size())];
      }
    }
  }
  return bits << 16U;
}

CurlNoise::CurlNoise(RandomKey random, std::int64_t layers)
    : repeats_(layers > 0 && layers < NoiseLattice::side / 3),
      coarse_(random, repeats_ ? layers : NoiseLattice::side),
      fine_(random.child(-1),
            repeats_ ? std::llround(static_cast<double>(layers) * octave_scale) : NoiseLattice::side) {}

void CurlNoise::make_room_for(std::size_t places) {
  coarse_.make_room_for(places);
  fine_.make_room_for(places);
}

void CurlNoise::flows_at(std::span<const Vec3> places, std::span<Vec2> flows) {
  const double depth_scale =
      repeats_ ? static_cast<double>(fine_.layers()) / static_cast<double>(coarse_.layers()) : octave_scale;
  NoiseRun coarse;
  NoiseRun fine;
  for (std::size_t first = 0; first < places.size(); first += NoiseRun::longest) {
    const std::size_t count = std::min(NoiseRun::longest, places.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      const Vec3 place = places[first + i];
      coarse.set(i, place);
      fine.set(i, at_depth(place.xy() * octave_scale, place.z * depth_scale) + octave_shift);
    }
    take_gradients(coarse_, coarse, count);
    take_gradients(fine_, fine, count);
    for (std::size_t i = 0; i < count; ++i)
      flows[first + i] = {coarse.y[i] + fine.y[i] * octave_weight,
                          -(coarse.x[i] + fine.x[i] * octave_weight)};
  }
}

}  // namespace fxreel
