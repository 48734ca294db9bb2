#pragma once

#include <functional>

#include "collision/collider.hpp"
#include "param/life_curve.hpp"
#include "particles/forces.hpp"

namespace fxreel {

/// A particle in its layer's own space. Times are scene times. All that only shows, such as its size, is
/// worked out from its key and its age when it is drawn.
struct LiveParticle {
  Vec3 position;  // at the end of the last step, or at its death
  Vec3 velocity;
  Vec3 before;  // its position at the start of that step, or at its birth
  Seconds birth = 0;
  Seconds death = 0;
  Seconds life = 0;  // what it was given; a surface may kill it sooner
  RandomKey random;
  SegmentId stuck_to = SegmentId::none;
  std::array<std::uint8_t, 3> tint{255, 255, 255};
  bool has_collided : 1 = false;
  bool has_moved : 1 = false;  // kept only where its speed changes over its life
};

/// Factors on a particle's movement that change over its life.
struct LifeMotion {
  std::optional<LifeCurve<double>> speed;
  std::optional<LifeCurve<double>> drag;
};

/// The particles of one layer, in order of birth. One stays to the end of the step in which it dies, since a
/// frame within that step may show it.
class ParticlePool {
 public:
  struct FirstImpact {
    LiveParticle particle;
    Impact impact;
    Seconds time = 0;
  };

  /// For one that is born within the coming step.
  void add(const LiveParticle& particle);
  void step(const Step& step, const Forces& forces, const Collide& collide, const LifeMotion& over_life);
  /// Without forces or surfaces: `move` advances a particle by the part of the step that it lives.
  void step(const Step& step, const std::function<void(LiveParticle&, Seconds span)>& move);

  /// Has its layer step in laps, or refuses and is false if its particles live too long for that.
  bool fit_to_loop(LoopFit& fit, Seconds longest_life);
  /// Moves all its times back by a lap.
  void start_lap();
  Seconds period() const { return period_; }
  /// What to take from a particle's `birth`, besides its layer's delay, for the time that its keys were read.
  Seconds lap_of_birth(const LiveParticle& particle) const {
    return period_ == 0 ? 0 : period_ * std::floor((particle.birth + simultaneous) / period_);
  }

  /// With those that died in the last step.
  std::span<const LiveParticle> particles() const { return particles_; }
  std::span<LiveParticle> particles() { return particles_; }
  /// Those that met a surface for the first time in the last step.
  std::span<const FirstImpact> first_impacts() const { return first_impacts_; }

  /// For a time within the last step.
  Vec3 position_at(const LiveParticle& particle, Seconds time) const {
    const Seconds from = std::max(from_, particle.birth);
    const Seconds to = std::min(to_, particle.death);
    if (time >= to - simultaneous) return particle.position;
    return time <= from ? particle.before
                        : mix(particle.before, particle.position, (time - from) / (to - from));
  }

  /// Visits each that is alive, with its position.
  template <class Visitor>
  void visit_at(Seconds time, const Visitor& visit) const {
    for (const LiveParticle& particle : particles_) {
      if (particle.birth <= time + simultaneous && particle.death > time + simultaneous)
        visit(particle, position_at(particle, time));
    }
  }

  void hash_state(Seconds time, Hasher& hasher) const;

 private:
  static constexpr Seconds simultaneous = 1e-9;  // a frame's time and a step's may differ by rounding

  /// One pass over memory both moves the living and closes the gaps of the dead. `move` takes a run of them.
  template <class Move>
  void move_living(const Move& move);

  std::vector<LiveParticle> particles_;
  std::vector<FirstImpact> first_impacts_;
  std::optional<CurlNoise> noise_;
  Seconds from_ = 0;
  Seconds to_ = 0;
  Seconds period_ = 0;  // of its loop, if it is in one
};

}  // namespace fxreel
