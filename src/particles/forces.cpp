#include "particles/forces.hpp"

#include "param/codecs.hpp"
#include "world/loop_fit.hpp"

#include "world/world.hpp"

namespace fxreel {

void ForceCenter::describe(Table& table, std::string_view strength_sentence) {
  table.add("parent", parent, "The layer that it rides on.").otherwise("this layer");
  table.add("position", position, "Its centre, in that layer's space.").unit(Unit::points);
  table.add("strength", strength, strength_sentence).unit(Unit::points_per_second_squared);
  table.add("radius", radius, "It weakens linearly to nothing at this distance.")
      .length()
      .otherwise("as strong everywhere");
}

void Attractor::describe(Table& table) {
  ForceCenter::describe(table, "The pull towards its centre; a negative one repels.");
}

void Vortex::describe(Table& table) {
  ForceCenter::describe(table, "The push around its axis, counter-clockwise as seen from the axis's tip.");
  table.add("axis", axis, "The direction of the line that it turns about, in that layer's space.");
}

void Turbulence::describe(Table& table) {
  table.add("strength", strength, "Its typical push.")
      .unit(Unit::points_per_second_squared)
      .within(0, limits::coordinate);
  table.add("size", size, "The width of its larger swirls.")
      .unit(Unit::points)
      .within(0.001, limits::coordinate);
  table.add("speed", speed, "How often the pattern renews itself.").unit(Unit::per_second).within(0, 1000);
}

CurlNoise Turbulence::noise_for(RandomKey layer) const {
  return CurlNoise(layer.child(std::numeric_limits<std::int64_t>::min()),
                   renewals);  // no particle has this number
}

void Forces::describe(Table& table) {
  constexpr ItemCount few{0, limits::force_fields};
  table.add("gravity", gravity, "A constant acceleration.").unit(Unit::points_per_second_squared);
  table.add("drag", drag, "Velocity through the air falls as exp(-drag * t).")
      .unit(Unit::per_second)
      .within(0, 1000);
  table.add("wind", wind, "The air's velocity, which `drag` brings particles to.")
      .unit(Unit::points_per_second);
  table.add("attractors", attractors, "Points that pull or repel.").items(few).otherwise("none");
  table.add("vortices", vortices, "Lines that particles swirl around.").items(few).otherwise("none");
  table.add("turbulence", turbulence, "Random swirls, from curl noise.").otherwise("none");
}

void Forces::check(Findings& findings) const {
  if (drag.values() == std::vector<double>{0} && wind.values() != std::vector<Vec3>{{}})
    findings.warning("wind", R"(this does nothing without "drag")");
}

void Forces::fit_to_loop(LoopFit& fit) {
  if (!turbulence) return;
  turbulence->speed = fit.rate("turbulence.speed", turbulence->speed);
  turbulence->renewals = std::llround(turbulence->speed * fit.period());
}

bool Forces::can_push() const {
  const std::vector<Vec3> nothing{{}};
  return gravity.values() != nothing || wind.values() != nothing || !attractors.empty() ||
         !vortices.empty() || turbulence;
}

ForceField::ForceField(const Forces& forces, const Moment& moment)
    : drag_(forces.drag.at(moment.time)),
      wind_(forces.wind.at(moment.time)),
      uniform_push_(forces.gravity.at(moment.time) + wind_ * drag_) {
  for (const Attractor& attractor : forces.attractors) pulls_.push_back(placed(attractor, {}, moment));
  for (const Vortex& vortex : forces.vortices)
    swirls_.push_back(placed(vortex, vortex.axis.at(moment.time), moment));
  if (forces.turbulence) {
    turbulence_ = forces.turbulence->strength.at(moment.time);
    swirls_per_point_ = 1 / forces.turbulence->size;
    noise_depth_ = moment.time * forces.turbulence->speed;
  }
}

ForceField::Center ForceField::placed(const ForceCenter& center, Vec3 axis, const Moment& moment) {
  const Transform pose =
      center.parent ? moment.world->moment(center.parent->id, moment.scene_time).pose : moment.pose;
  axis = pose.direction(axis);
  return {pose.point(center.position.at(moment.time)), length(axis) > 0 ? axis * (1 / length(axis)) : axis,
          center.strength.at(moment.time),
          center.radius ? std::optional(center.radius->at(moment.time)) : std::nullopt};
}

double ForceField::Center::factor_at(double distance) const {
  constexpr double core = 1;  // points; inside it the force eases off, since the centre has no direction
  if (radius && distance >= *radius) return 0;
  return strength * (radius ? 1 - distance / *radius : 1) / std::max(distance, core);
}

void ForceField::varying_pushes(std::span<const Vec3> places, std::span<Vec3> pushes,
                                std::optional<CurlNoise>& noise) const {
  std::fill_n(pushes.begin(), places.size(), Vec3{});
  for (const Center& pull : pulls_) {
    for (std::size_t i = 0; i < places.size(); ++i) {
      const Vec3 inward = pull.position - places[i];
      pushes[i] = pushes[i] + inward * pull.factor_at(length(inward));
    }
  }
  for (const Center& swirl : swirls_) {
    for (std::size_t i = 0; i < places.size(); ++i) {
      const Vec3 around = cross(swirl.axis, places[i] - swirl.position);
      pushes[i] = pushes[i] + around * swirl.factor_at(length(around));
    }
  }
  if (!noise || turbulence_ == 0) return;
  std::array<Vec3, most_at_once> in_noise;
  std::array<Vec2, most_at_once> flows;
  for (std::size_t i = 0; i < places.size(); ++i)
    in_noise[i] = places[i] * swirls_per_point_ + Vec3{0, 0, noise_depth_};
  noise->flows_at(std::span(in_noise).first(places.size()), flows);
  for (std::size_t i = 0; i < places.size(); ++i) pushes[i] = pushes[i] + at_depth(flows[i] * turbulence_);
}

}  // namespace fxreel
