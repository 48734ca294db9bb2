#include "particles/nursery.hpp"

#include <limits>

#include "particles/particle_channel.hpp"
#include "view/effect_stack.hpp"
#include "world/world.hpp"

namespace fxreel {
namespace {

/// At a collision, the nozzle's +y is the surface's normal.
std::optional<Origin> origin_of(const SpawnEvent& event, const Transform& pose) {
  const std::optional<Transform> into_hose = inverse_of(pose);
  if (!into_hose) return std::nullopt;
  Transform axes{.origin = into_hose->point(event.position)};
  if (event.normal) {
    const Transform upright{at_depth(-left_of(*event.normal) * pose.mean_scale()),
                            at_depth(*event.normal * pose.mean_scale()),
                            {0, 0, pose.mean_scale()},
                            event.position};
    axes = *into_hose * upright;
  }
  return Origin{axes, into_hose->direction(event.velocity), event.time, {}};
}

}  // namespace

Nursery::Nursery(const Step& step, const Setting& setting, ParticlePool& pool, SpotWatch& birthplaces)
    : step_(step),
      setting_(setting),
      lifetime_(lifetime_of(step.world.scene(), step.layer)),
      track_(step, setting.spray, setting.space),
      pool_(pool),
      birthplaces_(birthplaces) {
  if (setting.motion) steering_.emplace(*setting.motion, step, setting.space, 1);
}

void Nursery::bear(Seconds time, RandomKey random) {
  std::optional<Origin> origin = track_.origin_at(time);
  if (!origin) return;
  origin->random = random;
  if (LiveParticle* particle = add_born(*origin); particle != nullptr && steering_)
    steering_->launch(*particle, 0);
}

void Nursery::bear_of_cycle(const CycleBirth& birth, int strand) {
  std::optional<Origin> origin = track_.origin_at(std::min(birth.time, step_.to));
  if (!origin) return;
  origin->random = birth.random;
  origin->index = birth.index;
  origin->stretch = birth.stretch;
  LiveParticle* particle = add_born(*origin);
  if (particle == nullptr) return;
  particle->life = std::max(birth.life, 1e-12);
  particle->death = particle->birth + birth.lasts;
  particle->birth -= birth.age;
  if (strand > 1) {
    const auto place = static_cast<unsigned>(birth.index % strand) * LiveParticle::end_of_strand /
                       static_cast<unsigned>(strand - 1);
    particle->place_in_strand = place & LiveParticle::end_of_strand;
  }
  // This step moves it the rest of the way.
  const Seconds head_start = std::max(birth.age - (origin->time - step_.from), 0.0);
  particle->position = particle->position + particle->velocity * (head_start + birth.coasted);
  if (steering_) steering_->launch(*particle, head_start);
}

void Nursery::bear_offspring(const Spawn& spawn, const Parents& parents, RandomKey random) {
  std::int64_t room = std::numeric_limits<std::int64_t>::max();
  if (spawn.most) {
    room = *spawn.most - std::ranges::count_if(pool_.particles(), [&](const LiveParticle& particle) {
      return particle.death > step_.from;
    });
  }
  const Seconds source_delay = lifetime_of(step_.world.scene(), spawn.from.id).clock_zero;
  spawn.visit_events(step_, parents.pool, [&](const SpawnEvent& event) {
    if (event.time < lifetime_.appears - setting_.warmup || event.time >= lifetime_.own_end) return;
    std::optional<Origin> origin =
        origin_of(event, pose_of(setting_.space, step_.world, step_.layer, event.time));
    if (!origin) return;
    const RandomKey family = random.child(
        static_cast<std::int64_t>(event.particle.random.uniform(ParticleChannel::family) * 0x1p53));
    const Color color = parents.look.color_of(event.particle, event.time - event.particle.birth,
                                              source_delay + parents.pool.lap_of_birth(event.particle));
    for (std::int64_t i = 0; i < event.count && room > 0; ++i, --room) {
      origin->random = family.child(event.first_number + i);
      LiveParticle particle = setting_.spray.born_at(*origin, event.time - lifetime_.clock_zero);
      if (spawn.inherit_color) particle.tint = as_tint(color);
      LiveParticle& added = add_scaled(particle);
      if (steering_) steering_->launch(added, 0);
    }
  });
}

LiveParticle* Nursery::add_born(const Origin& origin) {
  const Spray& spray = setting_.spray;
  const Seconds own_time = origin.time - lifetime_.clock_zero;
  std::optional<LiveParticle> particle =
      spray.nozzle.layer ? born_on_layer(origin, own_time) : spray.born_at(origin, own_time);
  return particle ? &add_scaled(*particle) : nullptr;
}

LiveParticle& Nursery::add_scaled(LiveParticle particle) {
  if (setting_.space == ParticleSpace::canvas) {
    particle.scale =
        static_cast<float>(step_.world.moment(setting_.scaled_by, particle.birth).pose.mean_scale());
  }
  return pool_.add(particle);
}

/// On a dissolve's edge it tries one spot after another, so that births thin out as little is left.
std::optional<LiveParticle> Nursery::born_on_layer(Origin origin, Seconds own_time) {
  constexpr int most_tries = 128;
  const Spray& spray = setting_.spray;
  const LayerId source = spray.nozzle.layer->id;
  const OpaqueSpots& spots = birthplaces_.at(step_.world, source, origin.time);
  std::optional<EffectStack> effects;
  if (spray.nozzle.shape == BirthShape::edge)
    effects.emplace(step_.world, source, step_.world.moment(source, origin.time));
  for (int i = 1; i <= most_tries && !spots.empty(); ++i) {
    const OpaqueSpots::Spot spot = spots.pick(origin.random.child(i));
    if (effects && !effects->edge_passes(spot.place)) continue;
    origin.spot = at_depth(spot.place);
    LiveParticle particle = spray.born_at(origin, own_time);
    if (spray.nozzle.inherit_color) particle.tint = spot.color;
    return particle;
  }
  return std::nullopt;
}

}  // namespace fxreel
