#include "particles/spawn.hpp"

#include "particles/particle_channel.hpp"
#include "world/world.hpp"

namespace fxreel {

void Spawn::describe(Table& table) {
  table.add("from", from, "The hose whose particles it is born from.").required();
  table.add("on", on, "When one of them dies, first meets a surface or is born, or all along its way.");
  table.add("count", count, "How many each of them gives; in `flight`, how many a second.")
      .within(0, limits::spawned);
  table.add("inherit_color", inherit_color, "Multiplies its colour by that particle's, without the alpha.");
  table.add("most", most, "None is born while the hose has this many.")
      .within(0, limits::particles)
      .otherwise("no limit");
}

double Spawn::most_from_one(Seconds life, Seconds span) const {
  return std::ceil(on == Trigger::flight ? count.max * std::min(life, span) : count.max);
}

void Spawn::visit_events(const Step& step, const ParticlePool& pool,
                         const std::function<void(const SpawnEvent&)>& visit) const {
  const auto count_of = [this](const LiveParticle& particle) {
    return count.at(particle.random.uniform(ParticleChannel::count));
  };
  // Rounded up or down by chance, so that a fraction counts on average.
  const auto whole = [](const LiveParticle& particle, double amount) {
    return static_cast<std::int64_t>(amount + particle.random.uniform(ParticleChannel::timing));
  };
  if (on == Trigger::collision) {
    for (const auto& [particle, impact, time] : pool.first_impacts())
      visit({particle, time, impact.position, impact.velocity, impact.normal, 0,
             whole(particle, count_of(particle))});
    return;
  }

  const auto visit_at = [&](const LiveParticle& particle, Seconds time, std::int64_t first,
                            std::int64_t many) {
    const Transform pose = pose_of(pool.space(), step.world, from.id, time);
    visit({particle, time, pose.point(pool.position_at(particle, time)), pose.direction(particle.velocity),
           std::nullopt, first, many});
  };
  for (const LiveParticle& particle : pool.particles()) {
    if (on == Trigger::death) {
      if (particle.death <= step.to)
        visit_at(particle, particle.death, 0, whole(particle, count_of(particle)));
      continue;
    }
    if (on == Trigger::birth) {
      if (step.world.clock().step_reaching(particle.birth) == step.number)
        visit_at(particle, std::min(particle.birth, step.to), 0, whole(particle, count_of(particle)));
      continue;
    }
    const double rate = count_of(particle);
    const auto given_by = [&](Seconds time) {
      return whole(particle, rate * (std::clamp(time, particle.birth, particle.death) - particle.birth));
    };
    for (std::int64_t number = given_by(step.from), end = given_by(step.to); number < end; ++number) {
      const Seconds age =
          (static_cast<double>(number + 1) - particle.random.uniform(ParticleChannel::timing)) / rate;
      visit_at(particle, std::clamp(particle.birth + age, step.from, step.to), number, 1);
    }
  }
}

}  // namespace fxreel
