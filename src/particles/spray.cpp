#include "particles/spray.hpp"

#include "base/maths.hpp"
#include "particles/particle_channel.hpp"
#include "world/smooth_spans.hpp"
#include "world/world.hpp"

namespace fxreel {

void Spray::describe(Table& table) {
  table.add("life", life, "How long a particle lasts.").unit(Unit::seconds).within(0, limits::seconds);
  table.add("speed", speed, "How fast it leaves; a negative speed goes backwards.")
      .unit(Unit::points_per_second);
  table
      .add("dispersion", dispersion,
           "The spray's full angles, up to 180, in the screen's plane and across it. One number is a flat "
           "fan.")
      .unit(Unit::degrees)
      .within(0, 360);
  table.add(
      "sampling", sampling,
      "What is uniform: angles or their tangents; `auto` takes tangents under 90 degrees. `round` fills a "
      "cone evenly, and at 360 a sphere.");
  table.add("yaw_pitch", yaw_pitch, "Sprays as a 3D material of Godot's does, in place of the `dispersion`.")
      .otherwise("none");
  table.add("nozzle", nozzle, "Where and which way particles leave.").otherwise("up from its origin");
  table
      .add(
          "inherit_velocity", inherit_velocity,
          "The share of the nozzle's velocity, or of the particle's that it spawns from, that each takes on.")
      .within(-100, 100);
}

void Spray::check(Findings& findings) const {
  const auto too_wide = [](const Dispersion& angles) { return angles.width > 180; };
  if (sampling == SprayLaw::tangents && std::ranges::any_of(dispersion.values(), too_wide))
    findings.warning("sampling",
                     "a fan of more than 180 degrees has no tangents, so it is sampled on angles");
}

Seconds Spray::longest_life() const { return std::ranges::max(life.values(), {}, &Range::max).max; }

Seconds Spray::life_of(RandomKey particle, Seconds own_time) const {
  return life.at(own_time).at(particle.uniform(ParticleChannel::life));
}

LiveParticle Spray::born_at(const Origin& origin, Seconds own_time) const {
  const RandomKey random = origin.random;
  const Birthplace place = origin.spot ? Birthplace{*origin.spot}
                                       : nozzle.birthplace(own_time, random, origin.index, origin.stretch);
  const Vec3 aim = nozzle.outward && place.offset != Vec3{} ? place.offset : nozzle.direction.at(own_time);
  Vec3 way = yaw_pitch ? yaw_pitch->sprayed(aim, own_time, random)
                       : sprayed(aim, dispersion.at(own_time), sampling, random);
  if (place.turn != 0) way = at_depth(turned_by(way.xy(), maths::heading(place.turn)), way.z);
  const Vec3 velocity = way * speed.at(own_time).at(random.uniform(ParticleChannel::speed));
  const Seconds span = life_of(random, own_time);
  return {.position = origin.axes.point(place.offset),
          .velocity = origin.axes.direction(velocity) + origin.velocity * inherit_velocity.at(own_time),
          .birth = origin.time,
          .death = origin.time + span,
          .life = std::max(span, 1e-12),  // it is divided by
          .random = random,
          .heading = static_cast<float>(maths::angle_of(origin.axes.direction(way).xy())),
          .tint = as_tint(place.color)};
}

NozzleTrack::NozzleTrack(const Step& step, const Spray& spray, ParticleSpace space)
    : step_(step),
      spray_(spray),
      space_(space),
      carrier_(spray.nozzle.carrier().value_or(step.layer)),
      of_hose_(lifetime_of(step.world.scene(), step.layer)),
      // A layer that has just gone, or is yet to come, still has its spots.
      of_carrier_(spray.nozzle.layer ? Lifetime() : lifetime_of(step.world.scene(), carrier_)),
      on_a_body_(
          (spray.nozzle.along ? route_rides_on_a_body : rides_on_a_body)(step.world.scene(), carrier_) ||
          rides_on_a_body(step.world.scene(), step.layer)) {
  const Scene& scene = step.world.scene();
  const Animated<Place>& position = spray.nozzle.position;
  still_ = !spray.nozzle.along && position.is_constant() && position.at(0).relative == Vec2{} &&
           ((carrier_ == step.layer && space == ParticleSpace::own) ||
            (stands_still(scene, carrier_) && stands_still(scene, step.layer)));
  if (still_) still_axes_ = axes_at(step.to);
}

std::optional<Transform> NozzleTrack::axes_at(Seconds time) const {
  const Moment carrier = step_.world.moment(carrier_, time);
  if (on_a_body_ && !carrier.present && of_carrier_.holds(time) && !spray_.nozzle.layer)
    return std::nullopt;  // it was killed
  const std::optional<Transform> centered = spray_.nozzle.axes(time - of_hose_.clock_zero, carrier);
  if (centered && space_ == ParticleSpace::canvas) return carrier.pose * *centered;
  if (carrier_ == step_.layer || !centered) return centered;
  const std::optional<Transform> into_hose = inverse_of(step_.world.moment(step_.layer, time).pose);
  return into_hose ? std::optional(*into_hose * carrier.pose * *centered) : std::nullopt;
}

Vec3 NozzleTrack::velocity_at(Seconds time) const {
  // Of the next two instants, the slower counts: a jump is no movement, and falls in only one.
  const Seconds instant = (step_.to - step_.from) / 256;
  // Where a body will be after this step is not known yet.
  const Seconds middle = on_a_body_ ? std::min(time + instant, step_.to - instant) : time + instant;
  const std::optional<Transform> before = axes_at(middle - instant);
  const std::optional<Transform> now = axes_at(middle);
  const std::optional<Transform> after = axes_at(middle + instant);
  if (!before || !now || !after) return {};
  const Vec3 first = now->origin - before->origin;
  const Vec3 second = after->origin - now->origin;
  return (length(first) < length(second) ? first : second) * (1 / instant);
}

std::optional<Origin> NozzleTrack::origin_at(Seconds time) const {
  // A hose that is warming up uses a layer that will be there when it starts.
  if (std::max(time, of_hose_.begins) < of_carrier_.appears || time >= of_carrier_.ends) return std::nullopt;
  const std::optional<Transform> axes = still_ ? still_axes_ : axes_at(time);
  if (!axes) return std::nullopt;
  const bool matters = !still_ && spray_.inherit_velocity.at(time - of_hose_.clock_zero) != 0;
  return Origin{*axes, matters ? velocity_at(time) : Vec3{}, time, {}};
}

void NozzleTrack::visit_travel(
    const std::function<void(Seconds from, Seconds to, double distance)>& visit) const {
  const Scene& scene = step_.world.scene();
  const Nozzle& nozzle = spray_.nozzle;
  const auto may_jump = [&](Seconds from, Seconds to) {
    const auto jumps = [&](const auto& value) {
      return jumps_between(value, from - of_hose_.clock_zero, to - of_hose_.clock_zero);
    };
    return jumps_between(scene, carrier_, from, to) || jumps(nozzle.position) ||
           (nozzle.along && jumps(nozzle.along->progress));
  };
  const auto place_at = [this](Seconds time) -> std::optional<Vec3> {
    const std::optional<Transform> axes = axes_at(time);
    return axes ? std::optional(pose_of(space_, step_.world, step_.layer, time).point(axes->origin))
                : std::nullopt;
  };
  const auto visit_span = [&](Seconds from, Seconds to) {
    const std::optional<Vec3> start = place_at(from);
    const std::optional<Vec3> end = place_at(to);
    if (start && end) visit(from, to, length(*end - *start));
  };
  visit_smooth_spans(std::max({step_.from, of_hose_.begins, of_carrier_.appears}),
                     std::min({step_.to, of_hose_.ends, of_carrier_.ends}), may_jump, visit_span);
}

}  // namespace fxreel
