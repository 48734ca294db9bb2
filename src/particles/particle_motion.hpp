#pragma once

#include "particles/curved_range.hpp"
#include "particles/live_particle.hpp"
#include "particles/noise.hpp"
#include "world/layer.hpp"

namespace fxreel {

/// The key `motion.sway`: a wavy path in place of a straight one.
struct Sway {
  double length = 1000;
  LifeCurve<double> offset;

  void describe(Table& table);
};

/// The key `motion.wander`: noise steers particles, and keeps their speed.
struct Wander {
  CurvedRange influence{.to = Range{0.1}};
  double size = 80;
  double speed = 0;
  Range displacement;
  std::int64_t renewals = 0;  // in a lap, if it is in a loop

  void describe(Table& table);
};

/// The key `motion`: what game engines give each particle of its own. All of it is in the particles' space.
struct ParticleMotion {
  Animated<Vec3> acceleration;
  std::optional<CurvedRange> linear_acceleration;
  std::optional<CurvedRange> radial_acceleration;
  std::optional<CurvedRange> tangential_acceleration;
  std::optional<Vec3> tangential_axis;
  std::optional<CurvedRange> damping;
  std::optional<CurvedRange> friction;
  std::optional<CurvedRange> speed_limit;
  std::optional<CurvedRange> orbit;
  std::optional<CurvedRange> radial_velocity;
  Vec3 pivot;
  std::optional<CurvedRange> velocity;
  std::optional<CurvedRange> direction;
  std::optional<CurvedRange> velocity_x;
  std::optional<CurvedRange> velocity_y;
  std::optional<Sway> sway;
  std::optional<Wander> wander;
  double radius = 0;
  std::optional<double> tick_rate;

  void describe(Table& table);
  void check(Findings& findings) const;
  void fit_to_loop(LoopFit& fit);
};

/// How far a particle gets in some time. Only `velocity` stays with it.
struct Stride {
  Vec3 travel;
  Vec3 velocity;
  Vec3 drift;   // what carries it along besides
  Vec3 thrust;  // what drives it along its heading, until it meets a surface
};

/// A `motion` through one step.
class Steering {
 public:
  Steering(const ParticleMotion& motion, const Step& step, ParticleSpace space, double pace);

  /// For one that has just been born, though perhaps at some age, and has not been hastened yet.
  void launch(LiveParticle& particle, Seconds age);
  /// From an age on. `pushed` is the velocity that the hose's forces alone would leave it with. It turns the
  /// particle's heading, and changes nothing else of it.
  Stride stride(LiveParticle& particle, Vec3 pushed, Seconds age, Seconds span);

 private:
  /// In the time of a pace of 1.
  Stride unhastened_stride(LiveParticle& particle, Vec3 pushed, Seconds age, Seconds span);
  double value_of(const std::optional<CurvedRange>& range, ParticleChannel channel,
                  const LiveParticle& particle, double lived) const {
    return range ? range->drawn(particle.random, channel, time_).at(lived) : 0;
  }
  Vec3 acceleration_of(const LiveParticle& particle, double lived) const;
  Vec3 damped(Vec3 velocity, const LiveParticle& particle, double lived, Seconds span) const;
  Vec3 drift_of(const LiveParticle& particle, double lived, Seconds span) const;
  /// How far to the left of its heading its `sway` has it at an age.
  double sway_of(const LiveParticle& particle, Seconds age) const;
  void let_wander(Stride& stride, const LiveParticle& particle, double lived, Seconds span);
  /// A unit vector.
  Vec3 noise_at(const LiveParticle& particle);

  const ParticleMotion& motion_;
  Seconds time_ = 0;  // on the hose's clock
  double pace_;
  Seconds tick_;
  Vec3 acceleration_;
  Vec3 center_;
  Vec3 pivot_;
  std::optional<LifeCurve<double>> distance_;  // the integral of `velocity`'s curve, for a sway
  std::optional<CurlNoise> noise_;
};

/// The integral of a curve from 0 to each fraction; without one, of 1.
LifeCurve<double> total_of(const std::optional<LifeCurve<double>>& curve);

}  // namespace fxreel
