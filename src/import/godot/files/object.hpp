#pragma once

#include <any>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/color.hpp"
#include "base/geometry.hpp"
#include "import/godot/files/variant.hpp"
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
  /// For an image or a shader that is a file of its own: its name, as a scene writes it. The properties of
  /// an image are its import settings.
  Value file;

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

  /// Empty if it is absent.
  std::span<const Variant> list(std::string_view key) const;
  /// The numbers of a packed array of vectors, in pairs.
  std::vector<Vec2> points(std::string_view key) const;
  /// The same for colours.
  std::vector<Color> colors(std::string_view key) const;
  /// Of a `Rect2`.
  Rect rect(std::string_view key) const;
  /// For a property that Godot 4 has renamed.
  std::string_view key_for(std::string_view in_three, std::string_view in_four) const {
    return generation == Generation::three ? in_three : in_four;
  }

  using Properties = std::map<std::string, Variant, std::less<>>;
  const Properties& properties() const { return properties_; }
  /// Null if it is absent or `null`.
  const Variant* find(std::string_view key) const;
  void set(std::string_view key, Variant value);

  /// What `make` gives, worked out once for each `purpose` until a property changes. Many nodes share a
  /// resource, and an animated one is read again and again.
  template <class Make>
  auto remembered(const std::string& purpose, const Make& make) const {
    using Result = decltype(make());
    if (const auto known = memory_.find(purpose); known != memory_.end())
      return std::any_cast<Result>(known->second);
    Result result = make();
    memory_[purpose] = result;
    return result;
  }

 private:
  /// At least `least` of them. Null if it is absent.
  const std::vector<double>* tuple(std::string_view key, std::size_t least, std::string_view expected) const;

  Properties properties_;
  mutable std::map<std::string, std::any> memory_;
};

}  // namespace fxreel::godot
