#include "particles/particle_motion.hpp"

#include "base/maths.hpp"
#include "world/loop_fit.hpp"

namespace fxreel {

namespace {

Vec3 unit_or_zero(Vec3 vector) {
  const double size = length(vector);
  return size > 0 ? vector * (1 / size) : Vec3{};
}

}  // namespace

LifeCurve<double> total_of(const std::optional<LifeCurve<double>>& curve) {
  if (!curve) return {std::vector<double>{0, 1}};
  constexpr int pieces = 256;
  std::vector<double> totals{0};
  for (int i = 0; i < pieces; ++i) totals.push_back(totals.back() + curve->at((i + 0.5) / pieces) / pieces);
  return {totals};
}

void Sway::describe(Table& table) {
  table
      .add("offset", offset,
           "How far to the left of its heading it is, over the way that `velocity` takes it.")
      .unit(Unit::points)
      .required();
  table.add("length", length, "The way that this curve covers.")
      .unit(Unit::points)
      .within(0.001, limits::coordinate);
}

void Wander::describe(Table& table) {
  table.add("influence", influence, "The share of its velocity that the noise takes over in each tick.");
  table.add("size", size, "The width of the swirls.").unit(Unit::points).within(0.001, limits::coordinate);
  table.add("speed", speed, "How often the pattern renews itself.").unit(Unit::per_second).within(0, 1000);
  table.add("displacement", displacement, "How far the noise moves it at birth.").unit(Unit::points);
}

void ParticleMotion::describe(Table& table) {
  const auto add = [&table](std::string_view key, std::optional<CurvedRange>& member, Unit unit,
                            std::string_view sentence) {
    table.add(key, member, sentence).unit(unit).otherwise("none");
  };
  constexpr Unit push = Unit::points_per_second_squared;
  constexpr Unit pace = Unit::points_per_second;
  table
      .add("acceleration", acceleration,
           "The same for all. Unlike `gravity`, it turns and scales with their space.")
      .unit(push);
  add("linear_acceleration", linear_acceleration, push, "Along the way that it flies.");
  add("radial_acceleration", radial_acceleration, push, "Away from the hose's origin.");
  add("tangential_acceleration", tangential_acceleration, push, "Counter-clockwise about the hose's origin.");
  table.add("tangential_axis", tangential_axis, "The axis that this turns about.").otherwise("[0, 0, 1]");
  add("damping", damping, push, "Takes this from its speed, until it rests.");
  add("friction", friction, Unit::none,
      "Takes this times the square of its speed from its speed, each second.");
  add("speed_limit", speed_limit, pace, "It never moves faster.");
  add("orbit", orbit, Unit::degrees_per_second, "Carries it counter-clockwise about the hose's origin.");
  add("radial_velocity", radial_velocity, pace, "Carries it away from the `pivot`.");
  table.add("pivot", pivot, "A point in the hose's space.").unit(Unit::points);
  add("velocity", velocity, pace,
      "Drives it along its heading, which is the way that it was sent. After it meets a surface, it coasts.");
  add("direction", direction, Unit::degrees, "Turns its heading.");
  add("velocity_x", velocity_x, pace, "Carries it along x.");
  add("velocity_y", velocity_y, pace, "Carries it along y.");
  table.add("sway", sway, "Moves it from side to side as `velocity` drives it.").otherwise("none");
  table.add("wander", wander, "Noise steers it.").otherwise("none");
  table.add("radius", radius, "How far from surfaces it stays.").length();
  table
      .add("tick_rate", tick_rate,
           "Its paths are those of an engine that moves it this often, whatever the `step_rate`.")
      .unit(Unit::per_second)
      .within(0.01, 1'000'000)
      .otherwise("exact paths, and 60 for `wander`");
}

void ParticleMotion::check(Findings& findings) const {
  if (sway && !velocity) findings.error("sway", R"(this needs a "velocity")");
}

void ParticleMotion::fit_to_loop(LoopFit& fit) {
  if (!wander) return;
  wander->speed = fit.rate("motion.wander.speed", wander->speed);
  wander->renewals = std::llround(wander->speed * fit.period());
}

Steering::Steering(const ParticleMotion& motion, const Step& step, ParticleSpace space, double pace)
    : motion_(motion),
      pace_(pace),
      tick_(motion.tick_rate ? pace / *motion.tick_rate : 0),
      pivot_(motion.pivot) {
  const Moment moment = step.world.moment(step.layer, step.to);
  time_ = moment.time;
  acceleration_ = motion.acceleration.at(time_);
  if (space == ParticleSpace::canvas) {
    center_ = moment.pose.origin;
    pivot_ = moment.pose.point(pivot_);
  }
  if (motion.sway) distance_ = total_of(motion.velocity->by);
  constexpr std::int64_t for_wandering =
      std::numeric_limits<std::int64_t>::min() + 1;  // no particle has this number
  if (motion.wander) noise_.emplace(moment.random.child(for_wandering), motion.wander->renewals);
}

void Steering::launch(LiveParticle& particle, Seconds age) {
  const double lived = age / particle.life;
  particle.heading +=
      static_cast<float>(value_of(motion_.direction, ParticleChannel::direction, particle, lived));
  const Vec2 heading = maths::heading(particle.heading);
  Vec3 shift = at_depth(left_of(heading) * sway_of(particle, age));
  if (motion_.wander)
    shift = shift + noise_at(particle) * motion_.wander->displacement.at(
                                             particle.random.uniform(ParticleChannel::displacement));
  particle.position = particle.position + shift * particle.scale;
  if (age <= 0) return;
  // All the way at its present pace, as libGDX has it.
  const double thrust =
      value_of(motion_.velocity, ParticleChannel::velocity, particle, lived) * particle.scale;
  particle.position = particle.position + (at_depth(heading * thrust) + drift_of(particle, lived, age)) * age;
}

Stride Steering::stride(LiveParticle& particle, Vec3 pushed, Seconds age, Seconds span) {
  if (pace_ == 1) return unhastened_stride(particle, pushed, age, span);
  LiveParticle slow = particle;
  hasten(slow, 0, 1 / pace_);
  const Stride stride = unhastened_stride(slow, pushed * (1 / pace_), age * pace_, span * pace_);
  particle.heading = slow.heading;
  return {stride.travel, stride.velocity * pace_, stride.drift * pace_, stride.thrust * pace_};
}

Stride Steering::unhastened_stride(LiveParticle& particle, Vec3 pushed, Seconds age, Seconds span) {
  // An engine takes the values at the end of each tick, and so runs half a tick ahead.
  const auto lived_at = [&](Seconds time) { return std::min(time / particle.life, 1.0); };
  const double lived = lived_at(age + (span + tick_) / 2);
  Stride stride{.velocity = damped(pushed + acceleration_of(particle, lived) * (span * particle.scale),
                                   particle, lived, span),
                .drift = drift_of(particle, lived, span)};

  Degrees aim = particle.heading;
  if (motion_.direction) {
    const CurvedRange::Drawn turn =
        motion_.direction->drawn(particle.random, ParticleChannel::direction, time_);
    aim += turn.at(lived) - turn.at(lived_at(age));
    particle.heading += static_cast<float>(turn.at(lived_at(age + span)) - turn.at(lived_at(age)));
  }
  if (motion_.velocity && !particle.has_collided) {
    const Vec2 own{value_of(motion_.velocity, ParticleChannel::velocity, particle, lived),
                   (sway_of(particle, age + span) - sway_of(particle, age)) / span};
    stride.thrust = at_depth(turned_by(own, maths::heading(aim)) * particle.scale);
  }
  if (motion_.wander) let_wander(stride, particle, lived, span);

  const double limit =
      std::abs(value_of(motion_.speed_limit, ParticleChannel::speed_limit, particle, lived)) * particle.scale;
  const auto limited = [&](Vec3 velocity) {
    return motion_.speed_limit && length(velocity) > limit ? unit_or_zero(velocity) * limit : velocity;
  };
  stride.velocity = limited(stride.velocity);
  const Vec3 gain = stride.velocity - particle.velocity;
  stride.travel =
      limited(particle.velocity + gain * 0.5 + stride.drift + stride.thrust) * span + gain * (tick_ / 2);
  return stride;
}

Vec3 Steering::acceleration_of(const LiveParticle& particle, double lived) const {
  const Vec3 outward = unit_or_zero(particle.position - center_);
  const Vec3 around = unit_or_zero(cross(motion_.tangential_axis.value_or(Vec3{0, 0, 1}), outward));
  return acceleration_ +
         unit_or_zero(particle.velocity) *
             value_of(motion_.linear_acceleration, ParticleChannel::linear_acceleration, particle, lived) +
         outward *
             value_of(motion_.radial_acceleration, ParticleChannel::radial_acceleration, particle, lived) +
         around * value_of(motion_.tangential_acceleration, ParticleChannel::tangential_acceleration,
                           particle, lived);
}

Vec3 Steering::damped(Vec3 velocity, const LiveParticle& particle, double lived, Seconds span) const {
  if ((!motion_.damping && !motion_.friction) || particle.scale <= 0) return velocity;
  const double speed = length(velocity);
  const double loss =
      value_of(motion_.damping, ParticleChannel::damping, particle, lived) * particle.scale +
      value_of(motion_.friction, ParticleChannel::friction, particle, lived) * speed * speed / particle.scale;
  return loss > 0 ? unit_or_zero(velocity) * std::max(speed - loss * span, 0.0) : velocity;
}

Vec3 Steering::drift_of(const LiveParticle& particle, double lived, Seconds span) const {
  Vec3 drift = Vec3{value_of(motion_.velocity_x, ParticleChannel::velocity_x, particle, lived),
                    value_of(motion_.velocity_y, ParticleChannel::velocity_y, particle, lived), 0} *
               particle.scale;
  if (motion_.orbit) {
    const Vec2 arm = (particle.position - center_).xy();
    const Degrees turn = value_of(motion_.orbit, ParticleChannel::orbit, particle, lived) * span;
    drift = drift + at_depth((turned_by(arm, maths::heading(turn)) - arm) * (1 / span));
  }
  if (motion_.radial_velocity) {
    const Vec3 arm = particle.position - pivot_;
    const double speed =
        value_of(motion_.radial_velocity, ParticleChannel::radial_velocity, particle, lived) * particle.scale;
    const Vec3 outward =
        length(arm) > 0.01
            ? unit_or_zero(arm)
            : at_depth(maths::heading(360 * particle.random.uniform(ParticleChannel::displacement)));
    drift = drift + outward * std::max(speed, -length(arm) / span);  // it stops at the pivot
  }
  return drift;
}

double Steering::sway_of(const LiveParticle& particle, Seconds age) const {
  if (!motion_.sway) return 0;
  const CurvedRange::Drawn speed = motion_.velocity->drawn(particle.random, ParticleChannel::velocity, time_);
  const double way = speed.start * age + speed.gain * particle.life * distance_->at(age / particle.life);
  return motion_.sway->offset.at(way / motion_.sway->length);
}

void Steering::let_wander(Stride& stride, const LiveParticle& particle, double lived, Seconds span) {
  const double in_a_tick = std::clamp(
      motion_.wander->influence.drawn(particle.random, ParticleChannel::wander, time_).at(lived), 0.0, 1.0);
  // Mixing two directions loses speed, which a fifth more makes up for.
  const Vec3 aim = noise_at(particle) * (1 + (1 - in_a_tick) / 5);
  const double share = 1 - maths::pow(1 - in_a_tick, span / pace_ * motion_.tick_rate.value_or(60));
  stride.velocity = mix(stride.velocity, aim * length(stride.velocity), share);
  stride.drift = mix(stride.drift, aim * length(stride.drift), in_a_tick);
}

Vec3 Steering::noise_at(const LiveParticle& particle) {
  const Wander& wander = *motion_.wander;
  const Vec3 place = at_depth(particle.position.xy() * (1 / (wander.size * std::max(particle.scale, 1e-6F))),
                              time_ * wander.speed);
  const std::array<Vec3, 2> places{place, place + Vec3{71.3, 29.7, 0}};  // far off, for its z
  std::array<Vec2, 2> flows;
  noise_->flows_at(places, flows);
  return unit_or_zero(at_depth(flows[0], flows[1].x));
}

}  // namespace fxreel
