#include "sim/light.hpp"

namespace fxreel {
namespace {

enum class Channel { slow_flicker, fast_flicker, flicker_phase };

/// Glides from one random level in 0..1 to the next in each unit of `beats`.
double wander(RandomKey random, Channel channel, double beats) {
  const double beat = std::floor(beats);
  const auto level = [&](double at) { return random.child(static_cast<std::int64_t>(at)).uniform(channel); };
  const double part = beats - beat;
  return mix(level(beat), level(beat + 1), part * part * (3 - 2 * part));
}

}  // namespace

double Light::intensity_at(const Moment& moment) const {
  const double steady = intensity.at(moment.time);
  const double depth = flicker.at(moment.time);
  if (depth == 0) return steady;
  const double beats = moment.time * flicker_rate + moment.random.uniform(Channel::flicker_phase);
  // Two rates that never fall into step, as in a flame.
  const double dip = 0.6 * wander(moment.random, Channel::slow_flicker, beats * 0.37) +
                     0.4 * wander(moment.random, Channel::fast_flicker, beats);
  return steady * (1 - depth * dip);
}

}  // namespace fxreel
