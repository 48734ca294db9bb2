#pragma once

#include "param/integral.hpp"

namespace fxreel {

/// The first time between two at which a function that never falls has reached a level; else the later.
template <class Rising>
Seconds time_reaching(double level, Seconds from, Seconds to, const Rising& rising) {
  if (rising(from) >= level) return from;
  for (int i = 0; i < 64; ++i) {
    const Seconds middle = (from + to) / 2;
    (rising(middle) >= level ? to : from) = middle;
  }
  return to;
}

/// The last time at which a picture changed that changes so often a second.
inline Seconds held_time(Seconds time, double rate) {
  constexpr double slack = 1e-6;    // a frame that falls on a change must not miss it by rounding
  constexpr Seconds after = 1e-11;  // nor a change a jump of keyframes that falls on it
  return std::floor(time * rate + slack) / rate + after;
}

/// Turns output time into scene time, and scene time into steps. Step n ends at n / step_rate.
class Clock {
 public:
  Clock(const Animated<double>& time_scale, double step_rate)
      : elapsed_(time_scale), step_rate_(step_rate), is_steady_(time_scale.is_constant()) {}

  Seconds scene_time(OutputTime time) const { return elapsed_.until(time.seconds); }
  /// The first that shows a scene time, or a far one if none does.
  OutputTime output_time(Seconds time) const {
    if (is_steady_ && elapsed_.until(1) > 0) return {time / elapsed_.until(1)};
    if (time <= 0) return {time};
    Seconds late = 1;
    while (late < limits::seconds && scene_time({late}) < time) late *= 2;
    return {time_reaching(time, 0, late, [this](Seconds at) { return scene_time({at}); })};
  }
  Seconds time_of(StepNumber step) const { return static_cast<double>(step) / step_rate_; }
  Seconds step_length() const { return 1 / step_rate_; }

  /// The first step that ends at or after a time.
  StepNumber step_reaching(Seconds time) const {
    constexpr double rounding_slack = 1e-6;  // steps: a frame that falls on a step must not start the next
    return static_cast<StepNumber>(std::ceil(time * step_rate_ - rounding_slack));
  }

  /// How far a time is through a step: 0 at its start and 1 at its end.
  double progress_in(StepNumber step, Seconds time) const {
    return std::clamp(1 - (time_of(step) - time) * step_rate_, 0.0, 1.0);
  }

 private:
  Integral elapsed_;
  double step_rate_;
  bool is_steady_;
};

}  // namespace fxreel
