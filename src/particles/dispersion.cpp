#include "particles/dispersion.hpp"

#include "base/maths.hpp"
#include "particles/particle_channel.hpp"

namespace fxreel {
namespace {

constexpr Bounds half_turn{0, 180};

Vec3 unit_or(Vec3 vector, Vec3 fallback) {
  const double size = length(vector);
  return size > 1e-12 ? vector * (1 / size) : fallback;
}

/// Merely huge at 90 degrees, where it would be infinite.
double tangent(Degrees angle) {
  const Vec2 heading = maths::heading(angle);
  return heading.y / std::max(heading.x, 1e-15);
}

// Each of these takes two numbers that are uniform in [-1, 1), and sprays along +z.

Vec3 in_a_fan(Degrees width, Vec2 chance) {
  const Vec2 heading = maths::heading(chance.x * width / 2);
  return {heading.y, 0, heading.x};
}

Vec3 on_angles(Dispersion spread, Vec2 chance) {
  return {tangent(chance.x * spread.width / 2), tangent(chance.y * spread.height / 2), 1};
}

Vec3 on_tangents(Dispersion spread, Vec2 chance) {
  return {chance.x * tangent(spread.width / 2), chance.y * tangent(spread.height / 2), 1};
}

/// Evenly over a cap of the sphere, which is squeezed if the two angles differ.
Vec3 in_a_cone(Dispersion spread, Vec2 chance) {
  const Vec2 angles{spread.width, spread.is_single() ? spread.width : spread.height};
  const Degrees widest = std::max(angles.x, angles.y);
  if (widest == 0) return {0, 0, 1};
  const double cosine = mix(1.0, maths::heading(widest / 2).x, (chance.x + 1) / 2);
  const Degrees off_axis = maths::angle_of({cosine, std::sqrt(std::max(0.0, 1 - cosine * cosine))});
  const Vec2 around = maths::heading(chance.y * 180) * angles * (1 / widest);
  const double squeeze = length(around);
  const Vec2 tilt = maths::heading(off_axis * squeeze);
  return squeeze > 0 ? at_depth(around * (tilt.y / squeeze), tilt.x) : Vec3{0, 0, 1};
}

Vec3 along_z(Dispersion spread, SprayLaw law, Vec2 chance) {
  if (law == SprayLaw::round) return in_a_cone(spread, chance);
  const bool narrow = spread.width < 90 && spread.height < 90;
  const bool tangents =
      law == SprayLaw::automatic ? narrow : law == SprayLaw::tangents && spread.width <= 180;
  if (tangents) return on_tangents(spread, chance);
  return spread.is_single() && spread.height == 0 ? in_a_fan(spread.width, chance)
                                                  : on_angles(spread, chance);
}

}  // namespace

Vec3 sprayed(Vec3 direction, Dispersion dispersion, SprayLaw law, RandomKey particle) {
  Vec3 forward = unit_or(direction, {0, 1, 0});
  const bool is_fan = dispersion.is_single() && law != SprayLaw::round;
  // A fan lies in the screen's plane even if the nozzle points out of it.
  if (is_fan && dispersion.width > 0 && forward.xy() == Vec2{}) forward = {0, 1, 0};
  if (dispersion.width > 180) dispersion.height = 0;
  const Vec3 side = unit_or(cross(forward, {0, 0, 1}), {1, 0, 0});
  const Vec3 own =
      along_z(dispersion, law,
              {particle.symmetric(ParticleChannel::across), particle.symmetric(ParticleChannel::upward)});
  return unit_or(side * own.x + cross(forward, side) * own.y + forward * own.z, forward);
}

void YawAndPitch::describe(Table& table) {
  table.add("yaw", yaw, "The most that it turns to either side, about y.").unit(Unit::degrees).within(0, 180);
  table.add("pitch", pitch, "The most that it rises or dips.").unit(Unit::degrees).within(0, 180);
  table.add("upright", upright,
            "Adds both to the direction's own angles, as Godot 3 does, instead of turning the spray to it.");
}

Vec3 YawAndPitch::sprayed(Vec3 direction, Seconds time, RandomKey particle) const {
  const Vec3 forward = unit_or(direction, {0, 0, 1});
  Vec2 angles{yaw.at(time) * particle.symmetric(ParticleChannel::across),
              pitch.at(time) * particle.symmetric(ParticleChannel::upward)};
  if (upright) {
    angles = angles + Vec2{maths::angle_of({forward.z, forward.x}),
                           maths::angle_of({std::abs(forward.z != 0 ? forward.z : forward.x), forward.y})};
  }
  const Vec2 around = maths::heading(angles.x);
  const Vec2 rise = maths::heading(angles.y);
  const double level = std::copysign(std::sqrt(std::abs(rise.x)), rise.x);
  const Vec3 own = unit_or({around.y * level, rise.y, around.x * level}, {0, 0, 1});
  if (upright) return own;
  const Vec3 side = unit_or(cross({0, 1, 0}, forward), {0, 0, 1});
  return side * own.x + cross(side, forward) * own.y + forward * own.z;
}

void Codec<Dispersion>::read(const Value& value, Dispersion& out, const Rules& rules, Reader& reader) {
  if (as_number(value)) {
    if (const auto angle = reader.number(value, rules.bounds)) out = {*angle, 0, 1};
  } else if (const auto angles = reader.numbers(value, half_turn, {2, 2}, shape(rules).words)) {
    out = {angles->front(), angles->back(), 0};
  }
}

Value Codec<Dispersion>::write(const Dispersion& in, Seconds) {
  return in.is_single() ? Value(in.width) : Value(Value::List{in.width, in.height});
}

Shape Codec<Dispersion>::shape(const Rules& rules) {
  return Shape::either(
      {Shape::number(rules.bounds), Shape::list(Shape::number(half_turn), {2, 2}, "[w, h]")});
}

}  // namespace fxreel
