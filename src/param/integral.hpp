#pragma once

#include <vector>

#include "param/animated.hpp"

namespace fxreel {

/// The running total of a keyframed rate that is never negative, such as the speed of a clock.
/// It never falls, depends on no step or frame rate, and costs the same at any time.
class Integral {
 public:
  explicit Integral(const Animated<double>& rate);

  /// The total from time 0; negative for earlier times.
  double until(Seconds time) const { return since_first_key(time) - at_zero_; }

 private:
  /// The rate runs straight from one sample to the next.
  struct Sample {
    Seconds time = 0;  // since the first key
    double rate = 0;
    double total = 0;
  };

  double since_first_key(Seconds time) const;
  double within_keys(Seconds elapsed) const;

  std::vector<Sample> samples_;
  Seconds first_key_ = 0;
  Repeat repeat_ = Repeat::none;
  double at_zero_ = 0;
};

}  // namespace fxreel
