#pragma once

#include <functional>

#include "collision/collider.hpp"
#include "param/life_curve.hpp"
#include "particles/forces.hpp"
#include "particles/live_particle.hpp"
#include "particles/particle_motion.hpp"

namespace fxreel {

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

  explicit ParticlePool(ParticleSpace space = ParticleSpace::own) : space_(space) {}

  ParticleSpace space() const { return space_; }
  /// For one that is born within the coming step. The result lasts until the next is added.
  LiveParticle& add(const LiveParticle& particle);
  void step(const Step& step, const Forces& forces, const Collide& collide, const LifeMotion& over_life,
            const std::optional<ParticleMotion>& motion);
  /// Without forces or surfaces: `move` advances a particle by the part of the step that it lives.
  void step(const Step& step, const std::function<void(LiveParticle&, Seconds span)>& move);

  /// From a time on, its particles live and fly so many times as fast as they were born to. Their times and
  /// velocities stay those of the scene, so these are stretched.
  void change_pace(Seconds time, double pace);
  double pace() const { return pace_; }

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

  /// With what a `motion` carries it by, which is no part of its own.
  Vec3 seen_velocity(const LiveParticle& particle) const {
    if (!is_steered_) return particle.velocity;
    const Seconds span = std::min(to_, particle.death) - std::max(from_, particle.birth);
    return span > simultaneous ? (particle.position - particle.before) * (1 / span) : particle.velocity;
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
  ParticleSpace space_;
  bool is_steered_ = false;
  double pace_ = 1;
  Seconds from_ = 0;
  Seconds to_ = 0;
  Seconds period_ = 0;  // of its loop, if it is in one
};

}  // namespace fxreel
