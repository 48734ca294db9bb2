#pragma once

#include "particles/cycle_births.hpp"
#include "particles/opaque_spots.hpp"
#include "particles/particle_look.hpp"
#include "particles/particle_motion.hpp"
#include "particles/spawn.hpp"
#include "particles/spray.hpp"

namespace fxreel {

/// Turns the births of a hose's step into particles of its pool.
class Nursery {
 public:
  /// The hose's keys.
  struct Setting {
    const Spray& spray;
    const std::optional<ParticleMotion>& motion;
    ParticleSpace space = ParticleSpace::own;
    LayerId scaled_by{};
    Seconds warmup = 0;
  };
  /// Of the hose that a `spawn` names.
  struct Parents {
    const ParticlePool& pool;
    const ParticleLook& look;
  };

  Nursery(const Step& step, const Setting& setting, ParticlePool& pool, SpotWatch& birthplaces);

  void bear(Seconds time, RandomKey random);
  void bear_of_cycle(const CycleBirth& birth, int strand);
  /// All that the parents give in this step.
  void bear_offspring(const Spawn& spawn, const Parents& parents, RandomKey random);

 private:
  /// Null if the nozzle's layer has no spot for it.
  LiveParticle* add_born(const Origin& origin);
  LiveParticle& add_scaled(LiveParticle particle);
  std::optional<LiveParticle> born_on_layer(Origin origin, Seconds own_time);

  const Step& step_;
  Setting setting_;
  Lifetime lifetime_;
  NozzleTrack track_;
  std::optional<Steering> steering_;
  ParticlePool& pool_;
  SpotWatch& birthplaces_;
};

}  // namespace fxreel
