#pragma once

#include "particles/particle_channel.hpp"
#include "particles/particle_look.hpp"

namespace fxreel {

inline double fraction_lived(const LiveParticle& particle, Seconds age) {
  return std::min(age / particle.life, 1.0);
}

/// A look at one moment.
class ParticleView {
 public:
  ParticleView(const ParticleLook& look, const ParticlePool& pool, const Moment& moment);

  /// From the particles' space to the canvas's.
  const Transform& pose() const { return pose_; }

  /// From its position in that space.
  Particle shown(const LiveParticle& particle, Vec3 position) const {
    const Seconds age = std::max(moment_.scene_time - particle.birth, 0.0);
    Particle shown{pose_.point(position), pose_.direction(pool_.seen_velocity(particle)), age,
                   size_of(particle, age) * scale_ * particle.scale,
                   look_.color_of(particle, age, delay_of(particle))};
    if (tint_) shown.color = clamped(shown.color * *tint_, {});
    if (const std::optional<Vec2>& fade = look_.depth_fade)
      shown.color.a *= std::clamp((shown.position.z - fade->x) / (fade->y - fade->x), 0.0, 1.0);
    return shown;
  }

  /// A particle's own value of a key, as that stood at its birth.
  double drawn_from(const Animated<Range>& range, const LiveParticle& particle,
                    ParticleChannel channel) const {
    const Range ends = range.at(particle.birth - delay_of(particle));
    return ends.is_fixed() ? ends.min : ends.at(particle.random.uniform(channel));
  }

  double drawn_from(const CurvedRange& range, const LiveParticle& particle, ParticleChannel channel,
                    Seconds age) const {
    return range.drawn(particle.random, channel, particle.birth - delay_of(particle))
        .at(fraction_lived(particle, age));
  }

  /// Its sprite's, on top of `base`.
  Degrees angle_of(const LiveParticle& particle, Seconds age, Degrees base) const {
    const double spin = drawn_from(look_.spin, particle, ParticleChannel::spin);
    Degrees angle = base + drawn_from(look_.angle, particle, ParticleChannel::angle) +
                    spin * pool_.pace() * particle.life * turned_.at(fraction_lived(particle, age));
    if (look_.face_heading && !look_.align) angle += particle.heading;
    if (look_.turn) angle += drawn_from(*look_.turn, particle, ParticleChannel::turn, age);
    return angle + look_.spin_acceleration * age * age / 2;
  }

  /// That of the layer's +x.
  Degrees heading() const { return heading_; }
  /// The way that it is stretched back over.
  Vec3 streak_of(const Particle& seen) const { return seen.velocity * std::min(stretch_, seen.age); }

 private:
  Seconds delay_of(const LiveParticle& particle) const { return delay_ + pool_.lap_of_birth(particle); }

  double size_of(const LiveParticle& particle, Seconds age) const {
    const double lived = fraction_lived(particle, age);
    double size = look_.width ? std::abs(drawn_from(*look_.width, particle, ParticleChannel::width, age))
                              : drawn_from(look_.size, particle, ParticleChannel::size);
    if (look_.end_size)
      size = mix(size, drawn_from(*look_.end_size, particle, ParticleChannel::end_size), lived);
    if (look_.natural_size && look_.art && !look_.width) size *= look_.art->longest_side_for(particle);
    if (look_.over_strand.size) size *= look_.over_strand.size->at(OverStrand::place_of(particle));
    return look_.over_life.size ? size * look_.over_life.size->at(lived) : size;
  }

  const ParticleLook& look_;
  const ParticlePool& pool_;
  const Moment& moment_;
  Transform pose_;
  std::optional<Color> tint_;  // with the gain
  Seconds delay_;
  double scale_;
  Degrees heading_;
  Seconds stretch_;
  LifeCurve<double> turned_;
};

}  // namespace fxreel
