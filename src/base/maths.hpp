#pragma once

#include <numbers>

#include "base/geometry.hpp"
#include "base/units.hpp"

/// Functions that give the same bits under every compiler and CPU, which the C library's do not.
/// They use only arithmetic and square roots, which IEEE 754 rounds exactly.
namespace fxreel::maths {

constexpr double pi = std::numbers::pi;
constexpr Radians radians(Degrees angle) { return angle * (pi / 180); }
constexpr Degrees degrees(Radians angle) { return angle * (180 / pi); }

/// The unit vector at an angle from +x, that is (cos, sin). Exact at multiples of 90.
Vec2 heading(Degrees angle);
/// The angle of a vector from +x, in (-180, 180]; 0 for the zero vector.
Degrees angle_of(Vec2 direction);

double sin(Radians angle);
double cos(Radians angle);
double exp(double x);
/// For x > 0.
double log(double x);
/// For base >= 0.
double pow(double base, double exponent);

/// The remainder in [0, period), for negative values too.
inline double wrap(double value, double period) {
  const double rest = value - period * std::floor(value / period);
  return rest >= 0 && rest < period ? rest : 0;
}

}  // namespace fxreel::maths
