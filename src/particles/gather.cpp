#include "particles/gather.hpp"

#include "param/codecs.hpp"
#include "particles/particle_channel.hpp"
#include "world/lifetime.hpp"

namespace fxreel {
namespace {

/// Moves a particle for a span along the cubic curve that leaves as it is flying and comes to rest at a
/// target.
void approach(LiveParticle& particle, Vec3 from, Vec3 target, Seconds span, Seconds left) {
  const double u = span / left;
  const Vec3 way = target - from;
  const Vec3 push = particle.velocity * left;
  particle.position = from + way * smoothstep(u) + push * (u * (1 - u) * (1 - u));
  particle.velocity = (way * (6 * u * (1 - u)) + push * ((1 - u) * (1 - 3 * u))) * (1 / left);
}

}  // namespace

void Gather::describe(Table& table) {
  table.add("layer", layer, "A text, image, shape or group. It need not be showing.").required();
  table.add("start", start, "When they set out.").moment();
  table
      .add("duration", duration,
           "How long until the last has arrived. Any that is born later appears on its spot.")
      .unit(Unit::seconds)
      .within(0, limits::seconds);
  table.add("stagger", stagger, "The share of that time by which some arrive sooner.").within(0, 1);
  table.add("from_birth", from_birth,
            "Each that is born after `start` takes the whole `duration`, as for a stream.");
  table.add("end", end, "When it lets them go.").moment().otherwise("never");
  table.add("inherit_color", inherit_color, "Multiplies each particle's colour by that of its spot.");
}

void Gather::check(Findings& findings) const {
  if (end && *end <= start) findings.warning("end", R"(it lets them go before "start", so none gathers)");
}

void Gather::steer(const Step& step, std::shared_ptr<const OpaqueSpots>& spots, ParticlePool& pool) const {
  const Seconds zero = lifetime_of(step.world.scene(), step.layer).clock_zero;
  if (!spots) spots = OpaqueSpots::of(step.world, layer.id, zero + start + duration, nullptr);
  const bool pulls = step.to > zero + start && step.from < zero + end.value_or(Lifetime::never);
  const std::optional<Transform> into_hose =
      inverse_of(pose_of(pool.space(), step.world, step.layer, step.to));
  if (spots->empty() || !into_hose || (!pulls && !inherit_color)) return;
  const Transform pose = *into_hose * step.world.moment(layer.id, step.to).pose;

  for (LiveParticle& particle : pool.particles()) {
    const OpaqueSpots::Spot spot = spots->pick(particle.random.child(0));
    if (inherit_color) particle.tint = spot.color;
    if (!pulls) continue;
    const Vec3 target = pose.point(at_depth(spot.place));
    const Seconds sets_out = from_birth ? std::max(zero + start, particle.birth) : zero + start;
    const Seconds arrives =
        sets_out + duration * (1 - stagger * particle.random.uniform(ParticleChannel::arrival));
    const Seconds from = std::max(step.from, particle.birth);
    particle.stuck_to = SegmentId::none;
    if (step.to < arrives) {
      approach(particle, particle.before, target, step.to - from, arrives - from);
      continue;
    }
    if (particle.birth > step.from && particle.birth >= arrives) particle.before = target;
    particle.position = target;
    particle.velocity = (target - particle.before) * (1 / (step.to - step.from));
  }
}

}  // namespace fxreel
