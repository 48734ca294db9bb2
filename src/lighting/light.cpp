#include "lighting/light.hpp"

#include "base/maths.hpp"
#include "world/loop_fit.hpp"

namespace fxreel {
namespace {

enum class FlickerChannel { slow_flicker, fast_flicker, flicker_phase };

/// Glides from one random level in 0..1 to the next in each unit of `beats`, round and round `count` of them
/// unless that is 0.
double wander(RandomKey random, FlickerChannel channel, double beats, double count) {
  const double beat = std::floor(beats);
  const auto level = [&](double at) {
    return random.child(static_cast<std::int64_t>(count > 0 ? maths::wrap(at, count) : at)).uniform(channel);
  };
  return mix(level(beat), level(beat + 1), smoothstep(beats - beat));
}

}  // namespace

double Light::intensity_at(const Moment& moment) const {
  const double steady = intensity.at(moment.time);
  const double depth = flicker.at(moment.time);
  if (depth == 0) return steady;
  const double beats = moment.time * flicker_rate + moment.random.uniform(FlickerChannel::flicker_phase);
  // Two rates that never fall into step, as in a flame.
  constexpr double slower = 0.37;
  const double slow_beats_a_lap = LoopFit::whole(beats_a_lap_ * slower);
  const double slow_beats = beats * (beats_a_lap_ > 0 ? slow_beats_a_lap / beats_a_lap_ : slower);
  const double dip = 0.6 * wander(moment.random, FlickerChannel::slow_flicker, slow_beats, slow_beats_a_lap) +
                     0.4 * wander(moment.random, FlickerChannel::fast_flicker, beats, beats_a_lap_);
  return steady * (1 - depth * dip);
}

void Light::fit_flicker_to(LoopFit& fit) {
  if (flicker.values() == std::vector<double>{0}) return;
  flicker_rate = fit.rate("flicker_rate", flicker_rate);
  beats_a_lap_ = std::round(flicker_rate * fit.period());
}

}  // namespace fxreel
