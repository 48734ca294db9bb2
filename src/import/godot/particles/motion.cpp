#include "base/maths.hpp"
#include "import/engines/keyframes.hpp"
#include "import/formats/fields.hpp"
#include "import/godot/particles/hose_parts.hpp"
#include "import/godot/resources/curves.hpp"
#include "import/godot/resources/textures.hpp"

namespace fxreel::godot {

namespace {

/// The engine's noise is not ours, so only the size, pace and strength of its swirls carry over.
Value wander_of(const Process& process) {
  // Cells of noise in a pixel, as the engine's slider from 0 to 10 gives them.
  const double slider = std::clamp(process->number("turbulence_noise_scale", 9), 0.0, 10.0);
  const double frequency = std::max(4 * (1 - maths::pow(slider / 10, 0.25)), 1e-4);
  const auto range_of = [&](const std::string& name, double fallback) {
    return Range{process->number(name + "_min", fallback), process->number(name + "_max", fallback)};
  };
  const Quantity influence{range_of("turbulence_influence", 0.1),
                           curve_of(process->resource("turbulence_influence_over_life"))};
  const double speed = length(process->vec3("turbulence_noise_speed")) +
                       std::abs(process->number("turbulence_noise_speed_random", 0.2));
  Value wander = Value::Object{{"influence", influence.written()},
                               {"size", without_noise(1 / frequency)},
                               {"speed", without_noise(std::min(speed, 1000.0))}};
  // The engine's direction is not of unit length here.
  const double reach = 0.9 + 0.1 * (process->number("turbulence_noise_strength", 1) - 9);
  if (const Range shift = range_of("turbulence_initial_displacement", 0) * reach; shift != Range())
    wander.set("displacement", written(shift));
  return wander;
}

void add_velocities(const Emitter& emitter, Value& motion) {
  const Process& process = emitter.process;
  const double pace = process.pace();
  const auto add = [&](std::string_view key, const Quantity& quantity) {
    emitter.set_if(!quantity.is_zero(), motion, key, quantity.written());
  };
  const Quantity orbit = process.quantity("orbit_velocity");
  if (process.is_planar() || (!process.is_three() && orbit.curve))
    add("orbit", orbit * ((process.is_planar() ? 360 : -360) * pace));
  if (process.is_on_cpu() || process.is_three()) return;

  add("radial_velocity", process.quantity("radial_velocity") * pace);
  if (const Vec3 pivot = process->vec3("velocity_pivot"); pivot != Vec3{})
    motion.set("pivot", written(upright(pivot)));
  if (const Object::Shared curves = process->resource("directional_velocity_curve")) {
    const Range range{process->number("directional_velocity_min", 1),
                      process->number("directional_velocity_max", 1)};
    if (auto curve = curve_of(curves, 0)) add("velocity_x", {range * pace, std::move(curve)});
    if (auto curve = curve_of(curves, 1)) add("velocity_y", {range * -pace, std::move(curve)});
  }
  if (auto limit = curve_of(process->resource("velocity_limit_curve")))
    add("speed_limit", {pace, std::move(limit)});
  if (process->flag("turbulence_enabled")) motion.set("wander", wander_of(process));
}

void add_collision(const Emitter& emitter, Value& motion, Value& hose) {
  const Process& process = emitter.process;
  const int mode = process->integer("collision_mode");
  if (mode == 0 || emitter.setting.occluders.empty()) return;
  const auto share = [&](std::string_view key) { return std::clamp(process->number(key), 0.0, 1.0); };
  const Value meeting = mode == 1 ? Value(Value::Object{{"response", "bounce"},
                                                        {"restitution", share("collision_bounce")},
                                                        {"friction", share("collision_friction")}})
                                  : Value("kill");
  Value& collide = hose.set("collide", Value::Object{});
  for (const std::string& occluder : emitter.setting.occluders) collide.set(occluder, meeting);

  double radius = emitter.node.number("collision_base_size", 1);
  if (const auto texture = texture_of(emitter.node.resource("texture"), emitter.context))
    radius *= (texture->size.x + texture->size.y) / 4;
  if (process->flag("collision_use_scale")) radius *= process.scale().at(0.5);
  motion.set("radius", without_noise(std::abs(radius)));
}

}  // namespace

void add_motion(const Emitter& emitter, Value& hose) {
  const Process& process = emitter.process;
  const double squared = process.pace() * process.pace();
  Value motion = Value::Object{};
  const auto add = [&](std::string_view key, const Quantity& quantity) {
    emitter.set_if(!quantity.is_zero(), motion, key, quantity.written());
  };

  emitter.set_if(process.gravity() != Vec3{}, motion, "acceleration",
                 written(upright(process.gravity()) * squared));
  add("linear_acceleration", process.quantity("linear_accel") * squared);
  add("radial_acceleration", process.quantity("radial_accel") * squared);
  add("tangential_acceleration",
      process.quantity("tangential_accel") * (process.is_planar() ? -squared : squared));
  if (!process.is_planar() && motion.find("tangential_acceleration") != nullptr)
    motion.set("tangential_axis",
               written(process.gravity() == Vec3{} ? Vec3{0, 1, 0} : upright(process.gravity())));
  process.flag("damping_as_friction") ? add("friction", process.quantity("damping") * 0.05)
                                      : add("damping", process.quantity("damping") * squared);
  add_velocities(emitter, motion);
  add_collision(emitter, motion, hose);
  if (motion.object()->empty()) return;

  motion.set("tick_rate", process.tick_rate());
  hose.set("motion", std::move(motion));
}

}  // namespace fxreel::godot
