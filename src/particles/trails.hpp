#pragma once

#include "materials/strip_painter.hpp"
#include "particles/particle_look.hpp"

namespace fxreel {

/// The key `trail`: a ribbon behind each particle.
struct TrailLook {
  Seconds life = 0.3;
  int points = 32;
  std::optional<bool> inherit_color;
  StripCap cap = StripCap::round;
  StripLook look;

  void describe(Table& table);
};

/// The ways that the particles of a pool have come, in its space. One outlasts its particle until it has
/// faded.
class Trails {
 public:
  /// For a pool that has made this step.
  void record(const Step& step, const TrailLook& look, const ParticlePool& pool);
  void move_back(Seconds span);

  void draw(const TrailLook& look, const ParticleLook& of_particles, const ParticlePool& pool,
            const Moment& moment, Painter& painter) const;
  std::size_t heap_bytes() const;

 private:
  struct Mark {
    Vec3 position;
    Seconds time = 0;
  };

  struct Trail {
    LiveParticle particle;    // as it was in the last step that it lived
    std::vector<Mark> marks;  // the oldest first
  };

  std::vector<Trail> trails_;  // in order of birth, as the pool is
};

}  // namespace fxreel
