#include "layers/emitter_motion.hpp"

#include "base/maths.hpp"
#include "param/codecs.hpp"

namespace fxreel {

void EmitterMotion::describe(Table& table) {
  const auto add_push = [&table](std::string_view key, auto& member, std::string_view sentence) {
    table.add(key, member, sentence).unit(Unit::points_per_second_squared);
  };
  table.add("life", life, "How long a particle lasts. One that draws 0 or less never shows.")
      .unit(Unit::seconds)
      .within(-limits::seconds, limits::seconds);
  table.add("mode", mode, "Particles fly under forces, or circle the emitter.");
  table
      .add("direction", direction,
           "The way that it is launched, from +x. In radius mode, where it starts, from -x.")
      .unit(Unit::degrees);
  table.add("y_axis", y_axis,
            "`down` mirrors all motion, for a system that was made for Starling or Sparrow.");
  table.add("speed", speed, "Gravity mode: how fast it is launched.").unit(Unit::points_per_second);
  table.add("area", area, "Gravity mode: the width and height of the box that it is born in.").length();
  add_push("gravity", gravity, "Gravity mode: a constant acceleration, which turns with the layer.");
  add_push("radial_acceleration", radial_acceleration, "Gravity mode: away from the emitter.");
  add_push("tangential_acceleration", tangential_acceleration,
           "Gravity mode: counter-clockwise about the emitter.");
  table.add("radius", radius, "Radius mode: its distance at birth.").unit(Unit::points);
  table.add("end_radius", end_radius, "Radius mode: its distance at the end of its life.")
      .unit(Unit::points)
      .otherwise("as at birth");
  table.add("orbit", orbit, "Radius mode: how fast it circles.").unit(Unit::degrees_per_second);
}

LiveParticle EmitterMotion::born_at(Seconds time, RandomKey random) const {
  const Seconds span = life_of(random);
  LiveParticle particle;
  particle.birth = time;
  particle.death = time + span;
  particle.life = std::max(span, 1e-12);  // it is divided by
  particle.random = random;
  if (mode == EmitterMode::radius) {
    place_in_orbit(particle, 0);
    return particle;
  }
  particle.position = at_depth(
      area * Vec2{random.symmetric(EmitterChannel::place_x), random.symmetric(EmitterChannel::place_y)} *
      0.5);
  particle.velocity = at_depth(maths::heading(drawn_for(particle, direction, EmitterChannel::direction)) *
                               drawn_for(particle, speed, EmitterChannel::speed));
  return particle;
}

void EmitterMotion::move(LiveParticle& particle, Seconds span, Seconds until) const {
  if (mode == EmitterMode::radius)
    return place_in_orbit(particle, std::min(until - particle.birth, particle.life));
  Vec2 push = gravity;
  if (const double distance = length(particle.position.xy()); distance > 0) {
    const Vec2 outward = particle.position.xy() * (1 / distance);
    push = push + outward * drawn_for(particle, radial_acceleration, EmitterChannel::radial) +
           left_of(outward) * drawn_for(particle, tangential_acceleration, EmitterChannel::tangential);
  }
  // Semi-implicit Euler as in the game, whose paths it follows at 60 steps a second.
  particle.velocity = particle.velocity + at_depth(push) * span;
  particle.position = particle.position + particle.velocity * span;
}

Degrees EmitterMotion::heading_of(const LiveParticle& particle) const {
  const Vec2 way = maths::heading(drawn_for(particle, direction, EmitterChannel::direction)) *
                   drawn_for(particle, speed, EmitterChannel::speed);
  return maths::angle_of(upright(at_depth(way)).xy());
}

void EmitterMotion::place_in_orbit(LiveParticle& particle, Seconds age) const {
  const double first = drawn_for(particle, radius, EmitterChannel::radius);
  const double growth =
      end_radius ? (drawn_for(particle, *end_radius, EmitterChannel::end_radius) - first) / particle.life : 0;
  const double turning = drawn_for(particle, orbit, EmitterChannel::orbit);
  const Vec2 outward =
      -maths::heading(drawn_for(particle, direction, EmitterChannel::direction) + turning * age);
  const double distance = first + growth * age;
  particle.position = at_depth(outward * distance);
  particle.velocity = at_depth(outward * growth + left_of(outward) * (maths::radians(turning) * distance));
}

}  // namespace fxreel
