#pragma once

#include <queue>
#include <vector>

#include "base/units.hpp"

namespace fxreel {

/// A game refills its pool, and looks whether an emitter's time is up, once in each of these.
constexpr Seconds game_frame = 1.0 / 60;

/// A game's fixed number of places for particles.
class ParticleSlots {
 public:
  /// Takes one for a particle, unless all are taken. Births must come in order.
  bool take(Seconds birth, Seconds life, int count) {
    constexpr Seconds slack = 1e-9;  // at the usual rate, each place is free just in time
    while (!free_at_.empty() && free_at_.top() <= birth + slack) free_at_.pop();
    if (std::ssize(free_at_) >= count) return false;
    free_at_.push(birth + std::max(life, game_frame));
    return true;
  }

 private:
  std::priority_queue<Seconds, std::vector<Seconds>, std::greater<>> free_at_;
};

}  // namespace fxreel
