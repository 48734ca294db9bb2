#include "sim/noise.hpp"

#include <cstdint>

#include "base/maths.hpp"

namespace fxreel {
namespace {

enum class Channel { slope };

constexpr std::int64_t period = 1 << 20;  // cells; any place then fits in an integer

/// Towards the middles of a cube's edges.
constexpr std::array<Vec3, 12> slopes{{{1, 1, 0},
                                       {-1, 1, 0},
                                       {1, -1, 0},
                                       {-1, -1, 0},
                                       {1, 0, 1},
                                       {-1, 0, 1},
                                       {1, 0, -1},
                                       {-1, 0, -1},
                                       {0, 1, 1},
                                       {0, -1, 1},
                                       {0, 1, -1},
                                       {0, -1, -1}}};

/// One of the two lattice planes that a coordinate lies between.
struct Plane {
  std::int64_t number;
  double offset;
  double weight;
  double weight_slope;
};

std::array<Plane, 2> planes_around(double coordinate, std::int64_t count = period) {
  const double wrapped = maths::wrap(coordinate, static_cast<double>(count));
  const auto below = static_cast<std::int64_t>(wrapped);
  const double t = wrapped - static_cast<double>(below);
  const double weight = t * t * t * (t * (t * 6 - 15) + 10);
  const double slope = 30 * t * t * (t - 1) * (t - 1);
  return {{{below, t, 1 - weight, -slope}, {below + 1 == count ? 0 : below + 1, t - 1, weight, slope}}};
}

/// Of gradient noise, in x and y.
Vec2 gradient_at(RandomKey random, Vec3 place, std::int64_t layers) {
  const std::array<Plane, 2> columns = planes_around(place.x);
  const std::array<Plane, 2> rows = planes_around(place.y);
  Vec2 sum;
  for (const Plane& z : planes_around(place.z, layers)) {
    for (const Plane& y : rows) {
      for (const Plane& x : columns) {
        const double choice =
            random.child((z.number % period * period + y.number) * period + x.number).uniform(Channel::slope);
        const Vec3 slope = slopes[static_cast<std::size_t>(choice * slopes.size())];
        const double value = dot(slope, {x.offset, y.offset, z.offset});
        sum = sum + Vec2{(x.weight_slope * value + x.weight * slope.x) * y.weight,
                         (y.weight_slope * value + y.weight * slope.y) * x.weight} *
                        z.weight;
      }
    }
  }
  return sum;
}

}  // namespace

Vec2 curl_noise(RandomKey random, Vec3 place, std::int64_t layers) {
  const double fine = std::round(2.13 * static_cast<double>(layers));
  Vec3 finer = place * 2.13;
  if (layers > 0) finer.z = place.z * fine / static_cast<double>(layers);
  // The finer octave is shifted so that the two lattices never line up.
  const Vec2 gradient = gradient_at(random, place, layers > 0 ? layers : period) +
                        gradient_at(random.child(-1), finer + Vec3{0.4, 0.7, 0.2},
                                    layers > 0 ? static_cast<std::int64_t>(fine) : period) *
                            0.6;
  return {gradient.y, -gradient.x};
}

}  // namespace fxreel
