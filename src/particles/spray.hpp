#pragma once

#include "param/range.hpp"
#include "particles/dispersion.hpp"
#include "particles/nozzle.hpp"
#include "particles/particle_pool.hpp"

namespace fxreel {

/// Where one particle is born, in the space of the layer that it will live in.
struct Origin {
  Transform axes;  // the nozzle's, with its centre as their origin
  Vec3 velocity;   // the nozzle's
  Seconds time = 0;
  RandomKey random;
  std::optional<Vec3> spot;  // from the centre, in place of the nozzle's shape
  int index = 0;             // among the particles of its round
  Vec2 stretch{1, 1};        // of the nozzle's shape
};

/// How particles set out. Keyframed values are taken at each birth.
struct Spray {
  Animated<Range> life = Range{1};
  Animated<Range> speed = Range{100};
  Animated<Dispersion> dispersion = Dispersion{15, 15};
  SprayLaw sampling = SprayLaw::automatic;
  std::optional<YawAndPitch> yaw_pitch;
  Nozzle nozzle;
  Animated<double> inherit_velocity = 0;

  void describe(Table& table);
  void check(Findings& findings) const;
  Seconds longest_life() const;
  Seconds life_of(RandomKey particle, Seconds own_time) const;

  /// `own_time` is the origin's time on the layer's clock.
  LiveParticle born_at(const Origin& origin, Seconds own_time) const;
};

/// Follows a nozzle through one step, at whatever times particles are born.
class NozzleTrack {
 public:
  NozzleTrack(const Step& step, const Spray& spray, ParticleSpace space = ParticleSpace::own);

  /// Nothing while the layer that it rides on is absent, or has no place in a hose that is scaled to nothing.
  std::optional<Origin> origin_at(Seconds time) const;
  /// Visits the parts of the step in which it moves without a jump, with how far that takes it on the canvas.
  void visit_travel(const std::function<void(Seconds from, Seconds to, double distance)>& visit) const;

 private:
  std::optional<Transform> axes_at(Seconds time) const;
  Vec3 velocity_at(Seconds time) const;

  const Step& step_;
  const Spray& spray_;
  ParticleSpace space_;
  LayerId carrier_;
  Lifetime of_hose_;
  Lifetime of_carrier_;
  bool on_a_body_;  // the nozzle or the hose
  bool still_;
  std::optional<Transform> still_axes_;
};

}  // namespace fxreel
