#pragma once

#include <vector>

#include "param/animated.hpp"

namespace fxreel {

class DrivenIntegral;

/// The running total of a rate that is never negative, such as the speed of a clock. It never falls, and
/// depends on no step or frame rate. For keyframes it costs the same at any time.
class Integral {
 public:
  /// A driven rate is summed outwards from `near`, so only differences of its totals have a meaning unless
  /// that is 0.
  explicit Integral(const Animated<double>& rate, Seconds near = 0);

  /// The total from time 0; negative for earlier times.
  double until(Seconds time) const { return driven_ ? driven_until(time) : since_first_key(time) - at_zero_; }

 private:
  /// The rate runs straight from one sample to the next.
  struct Sample {
    Seconds time = 0;  // since the first key
    double rate = 0;
    double total = 0;
  };

  double driven_until(Seconds time) const;
  double since_first_key(Seconds time) const;
  double within_keys(Seconds elapsed) const;

  std::vector<Sample> samples_;
  Seconds first_key_ = 0;
  Repeat repeat_ = Repeat::none;
  double at_zero_ = 0;
  std::shared_ptr<DrivenIntegral> driven_;
};

}  // namespace fxreel
