#include "particles/particle_pool.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/failure.hpp"
#include "collision/flight.hpp"
#include "world/loop_fit.hpp"
#include "world/world.hpp"

namespace fxreel {
namespace {

using Fate = Collision::Fate;

/// Takes particles through one step. They live in their layer's space, while forces and surfaces act in
/// the canvas's; a layer that is scaled to nothing is out of their reach.
class Mover {
 public:
  Mover(const Step& step, ParticleSpace space, const Forces& forces, const Collide& collide, double radius,
        std::vector<ParticlePool::FirstImpact>& first_impacts)
      : step_(step),
        length_(step.to - step.from),
        field_(forces, step.world.moment(step.layer, mix(step.from, step.to, 0.5))),
        whole_step_(length_, field_.drag()),
        pose_(pose_of(space, step.world, step.layer, step.to)),
        pose_before_(jumps_between(step.world.scene(), step.layer, step.from, step.to)
                         ? pose_
                         : pose_of(space, step.world, step.layer, step.from)),
        moves_(pose_ != pose_before_),
        first_impacts_(first_impacts) {
    const std::optional<Transform> inverse = inverse_of(pose_);
    if (!inverse) return;
    inverse_ = *inverse;
    only_shifted_ = !moves_ && pose_ == Transform{.origin = pose_.origin};
    uniform_push_ = inverse_.direction(field_.uniform_push());
    varies_ = field_.varies();
    if (collide.with_any() && !step.world.surfaces().entries().empty())
      collider_.emplace(step, collide, radius);
  }

  /// No more than the field takes at once.
  void move(std::span<LiveParticle> run, std::optional<CurlNoise>& noise) {
    if (!varies_) {
      for (LiveParticle& particle : run) move(particle, uniform_push_);
      return;
    }
    find_pushes(run, noise);
    for (std::size_t i = 0; i < run.size(); ++i) move(run[i], push_on(i));
  }

  /// A particle keeps the velocity that it shows, which is the one that its forces give times its speed's
  /// factor.
  [[gnu::noinline]] void move(std::span<LiveParticle> run, std::optional<CurlNoise>& noise,
                              const LifeMotion& over_life) {
    if (varies_) find_pushes(run, noise);
    for (std::size_t i = 0; i < run.size(); ++i) {
      LiveParticle& particle = run[i];
      // In the middle of what it lives of the step that ends at a time.
      const auto factor = [&](const std::optional<LifeCurve<double>>& curve, Seconds end) {
        return curve ? curve->at((mix(std::max(end - length_, particle.birth), end, 0.5) - particle.birth) /
                                 particle.life)
                     : 1;
      };
      constexpr double slowest = 1e-6;  // at 0 it could never pick up its pace again
      const double speed = std::max(factor(over_life.speed, step_.to), slowest);
      const double earlier = particle.has_moved ? std::max(factor(over_life.speed, step_.from), slowest) : 1;
      const double drag = field_.drag() * factor(over_life.drag, step_.to);
      const Vec3 push =
          (varies_ ? push_on(i) : uniform_push_) + inverse_.direction(field_.wind()) * (drag - field_.drag());
      const auto [from, to] = part_lived(particle);
      particle.velocity = particle.velocity * (speed / earlier);
      particle.has_moved = true;
      move(particle, push * speed, Flight((to - from) * length_, drag), from, to);
    }
  }

  [[gnu::noinline]] void steer(std::span<LiveParticle> run, std::optional<CurlNoise>& noise,
                               const LifeMotion& over_life, Steering& steering) {
    if (varies_) find_pushes(run, noise);
    for (std::size_t i = 0; i < run.size(); ++i) {
      LiveParticle& particle = run[i];
      const auto [from, to] = part_lived(particle);
      particle.before = particle.position;
      if (from >= to || (particle.stuck_to != SegmentId::none && stays_stuck(particle, from, to))) continue;

      const Seconds span = (to - from) * length_;
      const Seconds age = mix(step_.from, step_.to, from) - particle.birth;
      const double lived = (age + span / 2) / particle.life;
      const double drag = field_.drag() * (over_life.drag ? over_life.drag->at(lived) : 1);
      const double pace = over_life.speed ? over_life.speed->at(lived) : 1;
      const Vec3 push =
          (varies_ ? push_on(i) : uniform_push_) + inverse_.direction(field_.wind()) * (drag - field_.drag());
      const Vec3 earlier = particle.velocity;
      const Stride stride =
          steering.stride(particle, Flight(span, drag).velocity_after(earlier, push), age, span);

      particle.position = particle.before + stride.travel * pace;
      particle.velocity = stride.velocity + stride.drift + stride.thrust;
      const bool hit =
          collider_ && meets_a_surface(particle, particle.before, earlier + stride.drift + stride.thrust,
                                       (stride.velocity - earlier) * (1 / span), from, to);
      particle.velocity = hit ? particle.velocity - stride.drift : stride.velocity;
    }
  }

 private:
  [[gnu::always_inline]] Vec3 push_on(std::size_t index) const {
    return uniform_push_ + (only_shifted_ ? pushes_[index] : inverse_.direction(pushes_[index]));
  }

  [[gnu::always_inline]] void find_pushes(std::span<const LiveParticle> run,
                                          std::optional<CurlNoise>& noise) {
    for (std::size_t i = 0; i < run.size(); ++i) {  // taken half way, which keeps orbits from gaining energy
      const auto [from, to] = part_lived(run[i]);
      places_[i] =
          on_canvas(run[i].position + run[i].velocity * ((to - from) * length_ / 2), mix(from, to, 0.5));
    }
    field_.varying_pushes(std::span(places_).first(run.size()), pushes_, noise);
  }

  bool lives_throughout(const LiveParticle& particle) const {
    return particle.birth <= step_.from && particle.death >= step_.to;
  }

  /// From one phase of the step to another.
  std::pair<double, double> part_lived(const LiveParticle& particle) const {
    if (lives_throughout(particle)) return {0, 1};
    const double from = std::max(0.0, (particle.birth - step_.from) / length_);
    const double to = std::clamp((particle.death - step_.from) / length_, std::min(from, 1.0), 1.0);
    return {std::min(from, to), to};
  }

  [[gnu::always_inline]] void move(LiveParticle& particle, const Vec3& push) {
    if (lives_throughout(particle)) return move(particle, push, whole_step_, 0, 1);
    move_for_part(particle, push);
  }

  void move_for_part(LiveParticle& particle, const Vec3& push) {
    const auto [from, to] = part_lived(particle);
    move(particle, push, Flight((to - from) * length_, field_.drag()), from, to);
  }

  /// `from` and `to` are phases of the step.
  [[gnu::always_inline]] void move(LiveParticle& particle, const Vec3& push, const Flight& flight,
                                   double from, double to) {
    particle.before = particle.position;
    if (particle.stuck_to != SegmentId::none && stays_stuck(particle, from, to)) return;
    // Read after that call: values kept across it are spilled, which costs a third of the step.
    const Vec3 start = particle.position;
    const Vec3 velocity = particle.velocity;
    particle.position = start + flight.travel(velocity, push);
    particle.velocity = flight.velocity_after(velocity, push);
    if (collider_) meets_a_surface(particle, start, velocity, push, from, to);
  }

  /// For a particle that has been moved freely from `start`, where it had `velocity`.
  [[gnu::always_inline]] bool meets_a_surface(LiveParticle& particle, const Vec3& start, const Vec3& velocity,
                                              const Vec3& push, double from, double to) {
    const Vec3 canvas_start = on_canvas(start, from);
    const Vec3 canvas_end = on_canvas(particle.position, to);
    // Where one particle after another meets a surface, the quick test would only be made twice.
    if (hits_in_a_row_ < 2 && !collider_->may_touch(canvas_start.xy(), canvas_end.xy())) {
      hits_in_a_row_ = 0;
      return false;
    }
    Motion motion{canvas_start,
                  canvas_end,
                  canvas_velocity(start, velocity),
                  canvas_velocity(particle.position, particle.velocity),
                  from,
                  to,
                  only_shifted_ ? push : pose_.direction(push),
                  field_.drag()};
    const bool hit = collider_->resolve(motion, collision_);
    hits_in_a_row_ = hit ? hits_in_a_row_ + 1 : 0;
    if (hit) suffer_collision(particle, motion, to);
    return hit;
  }

  void suffer_collision(LiveParticle& particle, const Motion& motion, double to) {
    const bool killed = collision_.fate == Fate::killed;
    place(particle, motion.end, motion.end_velocity, killed ? motion.from : to);
    if (killed) particle.death = mix(step_.from, step_.to, motion.from);
    if (collision_.fate == Fate::stuck) particle.stuck_to = collision_.last.segment;
    if (particle.has_collided) return;
    particle.has_collided = true;
    first_impacts_.push_back({particle, collision_.first, mix(step_.from, step_.to, collision_.first.phase)});
  }

  /// Carries it along, or lets it go if its surface has gone.
  bool stays_stuck(LiveParticle& particle, double from, double to) const {
    if (!collider_ || collider_->response_to(particle.stuck_to) == Response::none) {
      particle.stuck_to = SegmentId::none;
      return false;
    }
    const Segment& segment = collider_->segment(particle.stuck_to);
    particle.velocity = {};
    if (segment.moves || moves_) {
      const Vec3 start = on_canvas(particle.position, from);
      const Vec2 end = segment.carried(start.xy(), from, to);
      place(particle, at_depth(end, start.z), at_depth(collider_->velocity_on(particle.stuck_to, end, to)),
            to);
    }
    return true;
  }

  [[gnu::always_inline]] Vec3 on_canvas(Vec3 point, double phase) const {
    if (only_shifted_) return pose_.origin + point;
    return moves_ ? mix(pose_before_.point(point), pose_.point(point), phase) : pose_.point(point);
  }

  /// What the layer's own movement adds to the velocity of a point in it.
  Vec3 carrying(Vec3 point) const {
    return moves_ ? (pose_.point(point) - pose_before_.point(point)) * (1 / length_) : Vec3{};
  }

  Vec3 canvas_velocity(Vec3 point, Vec3 velocity) const {
    return only_shifted_ ? velocity : pose_.direction(velocity) + carrying(point);
  }

  /// From canvas space.
  void place(LiveParticle& particle, Vec3 position, Vec3 velocity, double phase) const {
    if (only_shifted_) {
      particle.position = inverse_.origin + position;
      particle.velocity = velocity;
      return;
    }
    particle.position = inverse_.point(position + carrying(particle.position) * ((1 - phase) * length_));
    particle.velocity = inverse_.direction(velocity - carrying(particle.position));
  }

  Step step_;
  Seconds length_;
  ForceField field_;
  Flight whole_step_;
  Transform pose_;  // at the step's end
  Transform pose_before_;
  bool moves_;
  bool only_shifted_ = false;  // as most layers are, which spares each particle several products
  Transform inverse_;
  Vec3 uniform_push_;
  bool varies_ = false;
  std::optional<Collider> collider_;
  Collision collision_;
  int hits_in_a_row_ = 0;
  std::array<Vec3, ForceField::most_at_once> places_;
  std::array<Vec3, ForceField::most_at_once> pushes_;
  std::vector<ParticlePool::FirstImpact>& first_impacts_;
};

}  // namespace

LiveParticle& ParticlePool::add(const LiveParticle& particle) {
  // Loading has checked the scene's duration, but a later time can be asked for.
  if (static_cast<double>(particles_.size()) > 2 * limits::particles) {
    throw Failure(Fault::input,
                  fmt::format("by {:.3f} s a layer has {} particles at once, and the limit is {:.0f}",
                              particle.birth, particles_.size(), limits::particles));
  }
  LiveParticle& added = particles_.emplace_back(particle);
  if (period_ > 0 && added.birth < simultaneous && to_ > 0) {  // at the next lap's time 0
    added.birth += period_;
    added.death += period_;
  }
  return added;
}

template <class Move>
void ParticlePool::move_living(const Move& move) {
  auto kept = particles_.begin();
  auto moved = kept;
  for (const LiveParticle& particle : particles_) {
    if (particle.death <= from_) continue;
    if (&*kept != &particle) *kept = particle;
    if (++kept - moved == ForceField::most_at_once) move(std::span(std::exchange(moved, kept), kept));
  }
  move(std::span(moved, kept));
  particles_.erase(kept, particles_.end());
  if (particles_.size() < particles_.capacity() / 4) {
    particles_.shrink_to_fit();
    first_impacts_.shrink_to_fit();
  }
}

void ParticlePool::step(const Step& step, const Forces& forces, const Collide& collide,
                        const LifeMotion& over_life, const std::optional<ParticleMotion>& motion) {
  from_ = step.from;
  to_ = step.to;
  first_impacts_.clear();
  if (particles_.empty()) return;
  Mover mover(step, space_, forces, collide, motion ? motion->radius : 0, first_impacts_);
  if (forces.turbulence && !noise_)
    noise_ = forces.turbulence->noise_for(step.world.moment(step.layer, step.to).random);
  if (noise_) noise_->make_room_for(particles_.size());
  is_steered_ = motion.has_value();
  if (motion) {
    Steering steering(*motion, step, space_, pace_);
    return move_living([&](std::span<LiveParticle> run) { mover.steer(run, noise_, over_life, steering); });
  }
  if (over_life.speed || over_life.drag)
    return move_living([&](std::span<LiveParticle> run) { mover.move(run, noise_, over_life); });
  move_living([&](std::span<LiveParticle> run) { mover.move(run, noise_); });
}

void ParticlePool::step(const Step& step, const std::function<void(LiveParticle&, Seconds span)>& move) {
  from_ = step.from;
  to_ = step.to;
  move_living([&](std::span<LiveParticle> run) {
    for (LiveParticle& particle : run) {
      particle.before = particle.position;
      move(particle, std::max(0.0, std::min(particle.death, to_) - std::max(particle.birth, from_)));
    }
  });
}

void ParticlePool::change_pace(Seconds time, double pace) {
  if (pace == pace_) return;
  for (LiveParticle& particle : particles_) hasten(particle, time, pace / pace_);
  pace_ = pace;
}

bool ParticlePool::fit_to_loop(LoopFit& fit, Seconds longest_life) {
  if (longest_life > longest_lead_time) {
    fit.refuse(fmt::format("its particles live up to {}, and in a loop the limit is {}",
                           measure(longest_life, Unit::seconds), measure(longest_lead_time, Unit::seconds)));
    return false;
  }
  period_ = fit.period();
  fit.step_in_laps(longest_life);
  return true;
}

void ParticlePool::start_lap() {
  from_ -= period_;
  to_ -= period_;
  for (LiveParticle& particle : particles_) {
    particle.birth -= period_;
    particle.death -= period_;
  }
}

void ParticlePool::hash_state(Seconds time, Hasher& hasher) const {
  visit_at(time, [&hasher](const LiveParticle& particle, Vec3 position) {
    hasher.add(position).add(particle.velocity).add(particle.birth).add(particle.life);
  });
}

}  // namespace fxreel
