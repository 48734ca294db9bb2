#pragma once

#include <functional>

#include "base/units.hpp"
#include "import/godot/files/object.hpp"
#include "param/range.hpp"

namespace fxreel::godot {

/// From the engine's axes to ours.
constexpr Vec3 upright(Vec3 vector) { return {vector.x, 0 - vector.y, vector.z}; }

/// One of a process's quantities: each particle draws from a range, which a curve then multiplies.
struct Quantity {
  Range range;
  std::function<double(double)> curve;  // may be empty

  bool is_zero() const { return range == Range(); }
  Quantity operator*(double factor) const { return {range * factor, curve}; }
  /// As a hose's curved range.
  Value written() const;
};

/// How an emitter's particles are born and move. That is a process material, or a `CPUParticles2D` itself,
/// and the two generations name and mix its quantities in their own ways.
class Process {
 public:
  /// With `at_own_pace` it leaves the node's `speed_scale` to the caller.
  explicit Process(const Object& node, bool at_own_pace = false);

  const Object& operator*() const { return source_; }
  const Object* operator->() const { return &source_; }
  bool is_on_cpu() const { return is_on_cpu_; }
  bool is_three() const { return is_three_; }
  /// Else it is a 3D material, of which a 2D node shows x and y.
  bool is_planar() const { return is_planar_; }
  /// Engine seconds in one of ours.
  double pace() const { return pace_; }
  /// Of a round of births, and the longest life.
  Seconds period() const { return period_; }
  /// How often in one of our seconds the engine moves its particles, in a game that draws 60 frames.
  int tick_rate() const { return tick_rate_; }

  /// In the engine's axes.
  Vec3 gravity() const { return gravity_; }
  /// `name` is without a prefix such as "particle_flag_".
  bool flag(std::string_view name) const;
  /// `name` is without an ending such as "_min".
  Quantity quantity(const std::string& name) const;
  /// The curve is left to the caller, since it may have one for each axis.
  Range scale() const;
  std::function<double(double)> scale_curve(int axis) const;
  bool has_split_scale() const;

 private:
  Range ends_of(const std::string& name, double fallback) const;

  Object::Shared material_;
  const Object& source_;
  bool is_on_cpu_;
  bool is_three_;
  bool is_planar_ = true;
  double pace_;
  Seconds period_;
  int tick_rate_ = 60;
  Vec3 gravity_{0, 98, 0};
};

/// Whether it is one that `Process` reads, rather than a shader.
bool is_process_material(const Object& material);

double speed_scale_of(const Object& node);

}  // namespace fxreel::godot
