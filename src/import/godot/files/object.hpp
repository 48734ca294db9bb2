#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/color.hpp"
#include "base/geometry.hpp"
#include "param/value.hpp"

namespace fxreel::godot {

/// Godot 3 writes format 2, and Godot 4 formats 3 and 4.
enum class Generation { three, four };

/// A node or a resource, with its properties as they were saved. One that is absent is at its default, which
/// the reader gives as the `fallback`. A value of another kind ends the import with a located error.
class Object {
 public:
  using Shared = std::shared_ptr<const Object>;

  std::string type;  // "GPUParticles2D", "Curve"
  Location where;
  Generation generation = Generation::four;

  bool has(std::string_view key) const;
  /// The object's own place if the property is absent.
  const Location& place_of(std::string_view key) const;

  double number(std::string_view key, double fallback = 0) const;
  int integer(std::string_view key, int fallback = 0) const;
  bool flag(std::string_view key, bool fallback = false) const;
  std::string text(std::string_view key, std::string_view fallback = "") const;
  /// These are in the engine's own axes, with y down. Each takes a vector of either length.
  Vec2 vec2(std::string_view key, Vec2 fallback = {}) const;
  Vec3 vec3(std::string_view key, Vec3 fallback = {}) const;
  /// Its channels may pass 1.
  Color color(std::string_view key, Color fallback = Color::white()) const;
  /// All the numbers of a packed array, in a row.
  std::vector<double> numbers(std::string_view key) const;
  /// Null if there is none, or if its file is missing, which has then been reported.
  Shared resource(std::string_view key) const;
};

}  // namespace fxreel::godot
