
#include "base/maths.hpp"
#include "import/engines/keyframes.hpp"
#include "import/formats/fields.hpp"
#include "import/godot/particles/hose_parts.hpp"
#include "import/godot/resources/textures.hpp"
#include "param/animated.hpp"

namespace fxreel::godot {

namespace {

enum class EmissionShape { point, sphere, sphere_surface, box, points, directed_points, ring };

EmissionShape shape_of(const Process& process) {
  int number = process->integer("emission_shape");
  if (process.is_three() && number >= 1) ++number;  // its only sphere is the surface
  return number >= 0 && number <= 6 ? static_cast<EmissionShape>(number) : EmissionShape::point;
}

Value diameters(double radius) { return without_noise(2 * std::abs(radius)); }

/// The rows of a CPU emitter's packed array, or the texels of a material's texture.
std::vector<Color> rows_of(const Emitter& emitter, std::string_view array, std::size_t width,
                           std::string_view texture) {
  const Process& process = emitter.process;
  if (!process.is_on_cpu()) {
    std::vector<Color> texels = texels_of(process->resource(texture), emitter.context);
    texels.resize(std::min(
        texels.size(), static_cast<std::size_t>(std::max(process->integer("emission_point_count", 1), 0))));
    return texels;
  }
  const std::vector<double> numbers = process->numbers(array);
  std::vector<Color> rows;
  for (std::size_t i = 0; i + width <= numbers.size(); i += width)
    rows.push_back({numbers[i], numbers[i + 1], width > 2 ? numbers[i + 2] : 0});
  return rows;
}

/// Tells whether the points have normals.
bool add_points(const Emitter& emitter, bool are_directed, Value& nozzle) {
  const std::vector<Color> points = rows_of(emitter, "emission_points", 2, "emission_point_texture");
  if (points.empty()) return false;
  const auto add_list = [&](std::string_view key, const std::vector<Color>& rows, const auto& write) {
    if (rows.size() != points.size()) return false;
    Value::List list;
    for (const Color& row : rows) list.push_back(write(row));
    nozzle.set(key, std::move(list));
    return true;
  };
  nozzle.set("shape", "points");
  add_list("points", points, [](Color row) { return written(Vec2{row.r, 0 - row.g}); });
  add_list("colors", rows_of(emitter, "emission_colors", 4, "emission_color_texture"), [](Color row) {
    return Value(to_short_hex(clamped(Color{row.r, row.g, row.b}, {})));
  });
  return are_directed &&
         add_list("normals", rows_of(emitter, "emission_normals", 2, "emission_normal_texture"),
                  [](Color row) {
                    return Value(without_noise(maths::angle_of({row.r, 0 - row.g})));
                  });
}

void add_ring(const Emitter& emitter, Value& nozzle) {
  const Process& process = emitter.process;
  const double radius = std::max(std::abs(process->number("emission_ring_radius", 1)), 0.001);
  nozzle.set("shape", "disc");
  nozzle.set("size", diameters(radius));
  if (const double inner = process->number("emission_ring_inner_radius", process.is_on_cpu() ? 0.8 : 0);
      inner > 0)
    nozzle.set("hole", without_noise(std::min(inner / radius, 1.0)));
  if (process.is_on_cpu()) return;

  const bool is_even =
      !process.is_three() && (process->has("emission_ring_cone_angle") || emitter.setting.minor_version >= 3);
  if (!is_even) nozzle.set("by_radius", true);
  const double height = std::abs(process->number("emission_ring_height", 1));
  nozzle.set("depth", height);
  if (const Vec3 axis = process->vec3("emission_ring_axis", {0, 0, 1}); axis.xy() != Vec2{})
    nozzle.set("axis", written(upright(axis)));
  const Vec2 slope = maths::heading(std::clamp(process->number("emission_ring_cone_angle", 90), 0.001, 90.0));
  if (slope.x > 0) nozzle.set("taper", without_noise(std::min(slope.x / slope.y * height / radius, 1.0)));
}

/// Tells whether the way that particles leave turns with their place.
bool add_shape(const Emitter& emitter, Value& nozzle) {
  const Process& process = emitter.process;
  const EmissionShape shape = shape_of(process);
  if (shape == EmissionShape::points || shape == EmissionShape::directed_points)
    return add_points(emitter, shape == EmissionShape::directed_points, nozzle);
  if (shape == EmissionShape::ring) add_ring(emitter, nozzle);
  if (shape == EmissionShape::box) {
    const Vec3 extents =
        process->vec3(process.is_on_cpu() ? "emission_rect_extents" : "emission_box_extents", {1, 1, 1});
    nozzle.set("size", Value::List{diameters(extents.x), diameters(extents.y)});
    if (!process.is_planar()) nozzle.set("depth", diameters(extents.z));
  }
  if (shape == EmissionShape::sphere || shape == EmissionShape::sphere_surface) {
    const bool is_solid = shape == EmissionShape::sphere;
    nozzle.set("shape", !is_solid ? "sphere" : process.is_on_cpu() ? "disc" : "ball");
    nozzle.set("size", diameters(process->number("emission_sphere_radius", 1)));
    if (is_solid) nozzle.set("by_radius", true);
  }

  Vec3 scale = process->vec3("emission_shape_scale", {1, 1, 1});
  const bool has_depth = nozzle.find("depth") != nullptr || nozzle.text_at("shape") == "sphere" ||
                         nozzle.text_at("shape") == "ball";
  if (process.is_planar() && has_depth) scale.z = 0;
  if (scale != Vec3{1, 1, 1}) nozzle.set("scale", written(scale));
  return false;
}

}  // namespace

void add_spray(const Emitter& emitter, Value& hose) {
  const Process& process = emitter.process;
  Value nozzle = Value::Object{};
  const bool is_directed = !emitter.setting.parent && add_shape(emitter, nozzle);
  if (const Vec3 offset = process->vec3("emission_shape_offset"); offset != Vec3{} && !emitter.setting.parent)
    nozzle.set("position", written(upright(offset).xy()));

  Vec3 direction = process->vec3("direction", {1, 0, 0});
  if (process.is_planar()) direction.z = 0;
  if (direction == Vec3{}) direction = process.is_planar() ? Vec3{1, 0, 0} : Vec3{0, 0, 1};
  // The engine mirrors the direction as it lays it along a normal, which undoes the change of axes.
  nozzle.set("direction", written(is_directed ? direction : upright(direction)));
  if (is_directed) nozzle.set("turn_with_shape", true);
  hose.set("nozzle", std::move(nozzle));

  const double spread = std::min(std::abs(process->number("spread", 45)), 180.0);
  if (process.is_planar()) {
    hose.set("dispersion", 2 * spread);
    hose.set("sampling", "angles");
  } else {
    const double flatness = std::clamp(process->number("flatness"), 0.0, 1.0);
    Value& angles = hose.set(
        "yaw_pitch", Value::Object{{"yaw", spread}, {"pitch", without_noise(spread * (1 - flatness))}});
    if (process.is_three()) angles.set("upright", true);
  }
  hose.set("speed", written(process.quantity("initial_velocity").range * process.pace()));
  if (const double ratio = process->number("inherit_velocity_ratio"); ratio != 0)
    hose.set("inherit_velocity", std::clamp(ratio, -100.0, 100.0));
}

}  // namespace fxreel::godot
