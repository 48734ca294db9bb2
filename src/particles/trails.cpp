#include "particles/trails.hpp"

#include "particles/particle_view.hpp"
#include "world/world.hpp"

namespace fxreel {

void TrailLook::describe(Table& table) {
  table.add("life", life, "How much of the past way shows.")
      .unit(Unit::seconds)
      .within(0, limits::ribbon_life);
  table.add("points", points, "The most that it keeps of that way.").within(2, limits::trail_points);
  table.add("inherit_color", inherit_color, "Multiplies its colour by the particle's.")
      .otherwise("true without a `color`");
  table.add("cap", cap, "The shape of its ends.");
  look.describe(table, "the particle's size");
}

void Trails::record(const Step& step, const TrailLook& look, const ParticlePool& pool) {
  const Seconds length = step.to - step.from;
  const Seconds spacing = std::ceil(look.life / length / look.points - 1e-6) * length;
  const std::span<const LiveParticle> particles = pool.particles();
  const auto extend = [&](Trail& trail, const LiveParticle& particle) {
    const Vec3 turn = particle.velocity - trail.particle.velocity;
    // A bounce is a corner, which a later mark would cut off.
    const bool has_bounced =
        particle.has_collided && dot(turn, turn) > 0.25 * dot(particle.velocity, particle.velocity) + 1e4;
    trail.particle = particle;
    if (particle.death <= step.to || has_bounced || step.to - trail.marks.back().time > spacing - length / 2)
      trail.marks.push_back({particle.position, std::min(step.to, particle.death)});
  };

  auto next = particles.begin();
  for (Trail& trail : trails_) {
    if (next != particles.end() && next->random == trail.particle.random && trail.particle.death > step.from)
      extend(trail, *next++);
    // Only now and then, since the rest must move up.
    const auto needed = std::ranges::partition_point(
        trail.marks, [&](const Mark& mark) { return mark.time < step.from - look.life; });
    if (needed - trail.marks.begin() > 8) trail.marks.erase(trail.marks.begin(), needed - 1);
  }
  std::erase_if(trails_, [&](const Trail& trail) { return trail.particle.death + look.life < step.from; });
  for (; next != particles.end(); ++next)
    extend(trails_.emplace_back(Trail{*next, {{next->before, next->birth}}}), *next);
}

void Trails::move_back(Seconds span) {
  for (Trail& trail : trails_) {
    trail.particle.birth -= span;
    trail.particle.death -= span;
    for (Mark& mark : trail.marks) mark.time -= span;
  }
}

void Trails::draw(const TrailLook& look, const ParticleLook& of_particles, const ParticlePool& pool,
                  const Moment& moment, Painter& painter) const {
  const ParticleView view(of_particles, pool, moment);
  const Seconds oldest = moment.scene_time - look.life;
  const bool inherits = look.inherit_color.value_or(!look.look.color);
  // Without a width of its own, its `end_width` is in points all the same, beside a particle of this size.
  const double usual_width =
      std::max(std::ranges::max(of_particles.size.values(), {}, &Range::max).max, 1e-6);
  StripPainter strips(look.look, moment, usual_width, painter);
  std::vector<Vec3> points;
  for (const Trail& trail : trails_) {
    const LiveParticle& particle = trail.particle;
    const bool is_alive = moment.scene_time < particle.death;
    Mark later{is_alive ? pool.position_at(particle, moment.scene_time) : particle.position,
               std::min(moment.scene_time, particle.death)};
    const Particle seen = view.shown(particle, later.position);
    points.assign(1, seen.position);
    for (auto mark = trail.marks.rbegin(); mark != trail.marks.rend() && later.time > oldest; ++mark) {
      if (mark->time >= later.time) continue;
      const Vec3 position = mark->time < oldest ? mix(mark->position, later.position,
                                                      (oldest - mark->time) / (later.time - mark->time))
                                                : mark->position;
      points.push_back(view.pose().point(position));
      later = *mark;
    }
    strips.line(points,
                {look.look.width ? view.pose().mean_scale() * particle.scale : seen.size / usual_width,
                 inherits ? seen.color : Color::white(),
                 {.cap = look.cap}});
  }
  std::move(strips).finish();
}

std::size_t Trails::heap_bytes() const {
  std::size_t bytes = trails_.size() * sizeof(Trail);
  for (const Trail& trail : trails_) bytes += trail.marks.size() * sizeof(Mark);
  return bytes;
}

}  // namespace fxreel
