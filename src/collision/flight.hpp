#pragma once

#include "base/maths.hpp"

namespace fxreel {

/// The exact motion over some time under a constant push and a drag that is proportional to speed.
class Flight {
 public:
  /// `drag` is the share of its velocity that a thing loses, per second.
  Flight(Seconds span, double drag) : coasting_(span), pushed_(span * span / 2) {
    const double x = drag * span;
    if (x > 1e-3) {
      kept_ = maths::exp(-x);
      coasting_ = (1 - kept_) / drag;
      pushed_ = (span - coasting_) / drag;
    } else if (x > 0) {  // as series, since the differences above would cancel
      coasting_ *= 1 - x / 2 * (1 - x / 3 * (1 - x / 4));
      pushed_ *= 1 - x / 3 * (1 - x / 4 * (1 - x / 5));
      kept_ = 1 - drag * coasting_;
    }
  }

  Vec3 travel(Vec3 velocity, Vec3 push) const { return velocity * coasting_ + push * pushed_; }
  Vec3 velocity_after(Vec3 velocity, Vec3 push) const { return velocity * kept_ + push * coasting_; }

 private:
  double kept_ = 1;
  Seconds coasting_;
  double pushed_;  // s²
};

}  // namespace fxreel
