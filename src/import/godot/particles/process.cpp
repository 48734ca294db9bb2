#include "import/godot/particles/process.hpp"

#include <algorithm>

#include "import/engines/keyframes.hpp"
#include "import/formats/fields.hpp"
#include "import/godot/resources/curves.hpp"

namespace fxreel::godot {

namespace {

Object::Shared material_of(const Object& node) {
  if (node.type == "CPUParticles2D") return nullptr;
  const Object::Shared material = node.resource("process_material");
  return material && is_process_material(*material) ? material : std::make_shared<const Object>();
}

}  // namespace

bool is_process_material(const Object& material) {
  return material.type == "ParticleProcessMaterial" || material.type == "ParticlesMaterial";
}

Value Quantity::written() const {
  if (!curve) return fxreel::written(range);
  return Value::Object{{"to", fxreel::written(range)}, {"by", written_curve(curve)}};
}

double speed_scale_of(const Object& node) { return std::clamp(node.number("speed_scale", 1), 0.001, 1000.0); }

Process::Process(const Object& node, bool at_own_pace)
    : material_(material_of(node)),
      source_(material_ ? *material_ : node),
      is_on_cpu_(!material_),
      is_three_(node.generation == Generation::three),
      pace_(at_own_pace ? 1 : speed_scale_of(node)),
      period_(std::clamp(node.number("lifetime", 1) / pace_, 0.001, limits::lead_time)) {
  if (const int fixed = node.integer("fixed_fps", is_on_cpu_ || is_three_ ? 0 : 30); fixed > 0)
    tick_rate_ = std::min(fixed, 1000);
  constexpr Vec3 gravity_in_3d{0, -9.8, 0};
  const Vec3 gravity_on_cpu{0, is_three_ ? 98.0 : 980.0, 0};
  const Vec3 saved = source_.vec3("gravity", is_on_cpu_ ? gravity_on_cpu : gravity_in_3d);
  // A 2D node takes a material that is still at these two defaults for a new one, and adapts it.
  if (!is_on_cpu_ && !flag("disable_z") && length(saved - gravity_in_3d) < 1e-5) return;
  is_planar_ = is_on_cpu_ || flag("disable_z");
  gravity_ = is_planar_ ? at_depth(saved.xy()) : saved;
}

bool Process::flag(std::string_view name) const {
  return source_.flag(std::string(is_three_ ? "flag_" : "particle_flag_").append(name));
}

Range Process::ends_of(const std::string& name, double fallback) const {
  // Each end pushes the other along as it is set, and the least is set first.
  const double least = source_.number(name + "_min", fallback);
  const double most = source_.number(name + "_max", std::max(least, fallback));
  return {std::min(least, most), most};
}

Quantity Process::quantity(const std::string& name) const {
  std::function<double(double)> curve =
      curve_of(source_.resource(name + "_curve"), name == "orbit_velocity" ? 2 : 0);
  if (!is_three_) return {ends_of(name, 0), std::move(curve)};

  // In Godot 3 the curve is added, and randomness takes the sum towards 0 or, for these two, to its negative.
  const double reach = name == "angular_velocity" || name == "hue_variation" ? 2 : 1;
  const Range share{1 - reach * source_.number(name + "_random"), 1};
  const double value = source_.number(name);
  if (!curve) return {share * value};
  return {share, [value, curve](double lived) { return value + curve(lived); }};
}

Range Process::scale() const {
  const std::string name = is_on_cpu_ ? "scale_amount" : "scale";
  if (!is_three_) return ends_of(name, 1);
  const double value = source_.number(name, 1);
  const auto [least, most] = std::minmax({value, mix(value, 1.0, source_.number(name + "_random"))});
  return {least, most};
}

bool Process::has_split_scale() const {
  if (is_on_cpu_) return source_.flag("split_scale");
  const Object::Shared curve = source_.resource("scale_curve");
  return curve && curve->type == "CurveXYZTexture";
}

std::function<double(double)> Process::scale_curve(int axis) const {
  if (!is_on_cpu_) return curve_of(source_.resource("scale_curve"), axis);
  if (!has_split_scale()) return curve_of(source_.resource("scale_amount_curve"));
  return curve_of(source_.resource(axis == 0 ? "scale_curve_x" : "scale_curve_y"));
}

}  // namespace fxreel::godot
