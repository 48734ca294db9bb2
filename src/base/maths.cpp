#include "base/maths.hpp"

#include <array>

namespace fxreel::maths {
namespace {

/// The sum of coefficients[i] * x^i.
template <std::size_t Terms>
double polynomial(const std::array<double, Terms>& coefficients, double x) {
  double sum = 0;
  for (std::size_t i = Terms; i-- > 0;) sum = sum * x + coefficients[i];
  return sum;
}

/// Taylor coefficients 1/first!, sign/(first + stride)!, and so on.
template <std::size_t Terms>
constexpr std::array<double, Terms> inverse_factorials(int first, int stride, double sign) {
  std::array<double, Terms> series{};
  double term = 1;
  int order = first;
  for (double& coefficient : series) {
    coefficient = term;
    for (int i = 0; i < stride; ++i) term /= ++order;
    term *= sign;
  }
  return series;
}

/// The coefficients 1, sign/3, 1/5, ... of atan (sign -1) and atanh (sign +1).
template <std::size_t Terms>
constexpr std::array<double, Terms> inverse_odd_numbers(double sign) {
  std::array<double, Terms> series{};
  for (std::size_t i = 0; i < Terms; ++i)
    series[i] = (i % 2 == 1 ? sign : 1) / static_cast<double>(2 * i + 1);
  return series;
}

/// For x in 0..1.
Radians atan(double x) {
  constexpr auto series = inverse_odd_numbers<12>(-1);
  // Halving the angle twice brings x under 0.2, where the series is short.
  for (int i = 0; i < 2; ++i) x /= 1 + std::sqrt(1 + x * x);
  return 4 * x * polynomial(series, x * x);
}

}  // namespace

Vec2 heading(Degrees angle) {
  if (angle == 0) return {1, 0};  // most layers are not turned
  constexpr auto sine_series = inverse_factorials<9>(1, 2, -1);
  constexpr auto cosine_series = inverse_factorials<9>(0, 2, -1);
  const double quarters = std::floor(angle / 90 + 0.5);
  const Radians rest = radians(std::clamp(angle - quarters * 90, -45.0, 45.0));
  const double sine = rest * polynomial(sine_series, rest * rest);
  const double cosine = polynomial(cosine_series, rest * rest);
  switch (static_cast<int>(wrap(quarters, 4))) {
    case 0: return {cosine, sine};
    case 1: return {-sine, cosine};
    case 2: return {-cosine, -sine};
    default: return {sine, -cosine};
  }
}

Degrees angle_of(Vec2 direction) {
  const double x = std::abs(direction.x);
  const double y = std::abs(direction.y);
  if (x == 0 && y == 0) return 0;
  Degrees angle = y <= x ? degrees(atan(y / x)) : 90 - degrees(atan(x / y));
  if (direction.x < 0) angle = 180 - angle;
  return direction.y < 0 ? -angle : angle;
}

double sin(Radians angle) { return heading(degrees(angle)).y; }
double cos(Radians angle) { return heading(degrees(angle)).x; }

double exp(double x) {
  constexpr auto series = inverse_factorials<14>(0, 1, 1);
  x = std::clamp(x, -750.0, 709.0);  // the span of a double
  const double doublings = std::floor(x / std::numbers::ln2 + 0.5);
  return std::ldexp(polynomial(series, x - doublings * std::numbers::ln2), static_cast<int>(doublings));
}

double log(double x) {
  constexpr auto series = inverse_odd_numbers<11>(1);
  int doublings = 0;
  double mantissa = std::frexp(x, &doublings);
  if (mantissa < std::numbers::sqrt2 / 2) {
    mantissa *= 2;
    --doublings;
  }
  const double ratio = (mantissa - 1) / (mantissa + 1);
  return doublings * std::numbers::ln2 + 2 * ratio * polynomial(series, ratio * ratio);
}

double pow(double base, double exponent) {
  if (exponent == 0) return 1;
  return base > 0 ? exp(exponent * log(base)) : 0;
}

}  // namespace fxreel::maths
