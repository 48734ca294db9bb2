#pragma once

#include "param/integral.hpp"

namespace fxreel {

/// Turns output time into scene time, and scene time into steps. Step n ends at n / step_rate.
class Clock {
 public:
  Clock(const Animated<double>& time_scale, double step_rate) : elapsed_(time_scale), step_rate_(step_rate) {}

  Seconds scene_time(OutputTime time) const { return elapsed_.until(time.seconds); }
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
};

}  // namespace fxreel
