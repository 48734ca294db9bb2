#include "import/engines/keyframes.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "import/formats/fields.hpp"

namespace fxreel {

namespace {

double distance_between(double a, double b) { return std::abs(a - b); }
double distance_between(Color a, Color b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

Value written(double number) { return without_noise(number); }

/// Douglas and Peucker's simplification, of samples that fall on the round times at which people put keys.
template <class T>
Value simplified(const std::function<T(double)>& curve, double tolerance_at_one) {
  constexpr std::size_t pieces = 1000;
  std::vector<T> samples;
  double largest = 0;
  for (std::size_t i = 0; i <= pieces; ++i) {
    samples.push_back(curve(static_cast<double>(i) / pieces));
    largest = std::max(largest, distance_between(samples.back(), samples.back() * 0));
  }
  std::vector<std::size_t> kept{0};
  for (std::vector<std::size_t> ends{pieces}; !ends.empty();) {
    const std::size_t first = kept.back();
    const std::size_t last = ends.back();
    double worst = tolerance_at_one * largest;
    std::size_t split = last;
    for (std::size_t i = first + 1; i < last; ++i) {
      const double share = static_cast<double>(i - first) / static_cast<double>(last - first);
      const double error = distance_between(samples[i], mix(samples[first], samples[last], share));
      if (error > worst) std::tie(worst, split) = std::pair(error, i);
    }
    if (split != last) {
      ends.push_back(split);
    } else {
      kept.push_back(last);
      ends.pop_back();
    }
  }
  if (kept.size() == 2) return Value::List{written(samples.front()), written(samples.back())};
  Value::List keys;
  for (const std::size_t i : kept)
    keys.emplace_back(Value::Object{{"t", static_cast<double>(i) / pieces}, {"value", written(samples[i])}});
  return Value::Object{{"keys", std::move(keys)}};
}

}  // namespace

Value written(Range range) {
  const auto [low, high] = std::minmax(range.min, range.max);
  return range.is_fixed() ? written(low) : written(Vec2{low, high});
}

Value written(Vec3 vector) { return Value::List{written(vector.x), written(vector.y), written(vector.z)}; }

Value written(Color color) {
  const auto channel = [](double level) { return written(std::clamp(level, 0.0, 1.0)); };
  return Value::List{channel(color.r), channel(color.g), channel(color.b), channel(color.a)};
}

Value written_curve(const std::function<double(double)>& curve) { return simplified(curve, 0.002); }
Value written_ramp(const std::function<Color(double)>& ramp) { return simplified(ramp, 0.002); }

Seconds shown_duration(std::optional<Seconds> last_death, Seconds settling_time) {
  if (!last_death) return std::clamp(std::ceil(settling_time) + 2, 3.0, 15.0);
  return std::clamp(std::ceil((*last_death + 0.05) * 10) / 10, 0.2, 60.0);
}

}  // namespace fxreel
