#include "import/libgdx/emission_rate.hpp"

#include <cmath>

namespace fxreel::libgdx {
namespace {

/// Each frame that bears a particle drops the fraction of a millisecond that is left over.
double born_each_second(double rate) {
  const double interval = 1000 / rate;
  if (rate < frame_rate) return 1000 / std::ceil(interval - 1e-9);
  constexpr int seconds = 5;
  double born = 0;
  double waited = 0;
  for (int frame = 0; frame < seconds * frame_rate; ++frame) {
    waited += std::floor((frame + 1) * 1000 / frame_rate) - std::floor(frame * 1000 / frame_rate);
    const double due = std::floor(waited / interval + 1e-9);
    waited = std::floor(waited - due * interval + 1e-9);
    born += due;
  }
  return born / seconds;
}

}  // namespace

Quantity effective_rate(Quantity emission) {
  for (Range* range : {&emission.low, &emission.high}) {
    const bool is_one_number = range->max <= std::floor(range->min) + 1;
    *range = is_one_number ? Range(std::trunc(range->at(0.5))) : *range - Range(0.5);
  }
  constexpr int samples = 16;
  double asked = 0;
  double given = 0;
  for (int i = 0; i < samples; ++i) {
    const double share = (i + 0.5) / samples;
    const double rate = emission.range_at(emission.scaling.at(share)).at(share);
    if (rate <= 0) continue;
    asked += rate;
    given += born_each_second(rate);
  }
  const double kept = asked > 0 ? std::round(given / asked * 1000) / 1000 : 1;
  emission.low = emission.low * kept;
  emission.high = emission.high * kept;
  return emission;
}

}  // namespace fxreel::libgdx
