#pragma once

#include <map>
#include <string>
#include <vector>

#include "scene/key_path.hpp"

namespace fxreel {

/// The layers, effects and sound tracks of a document, by name. While it lives, the document must be changed
/// only through it, and a change then costs no more than the values that come and go.
class NamedParts {
 public:
  /// What a value is to the document.
  enum class Role { scene, layers, layer, leaves, leaf, other };  // effects and tracks are leaves

  struct Part {
    Value* value;
    Role role;
  };

  explicit NamedParts(Value& scene);

  Part scene() const { return {&scene_, Role::scene}; }
  /// The first of that name, or null.
  const Part* called(std::string_view name) const;
  std::vector<std::string> names() const;
  /// Children come before their parents, so that changing one never moves one that is still to come.
  std::vector<Part> layers() const { return layers_in(scene()); }
  /// The same for those inside a part, and itself.
  static std::vector<Part> layers_in(Part whole);

  /// As `assign_at`.
  bool assign(Part part, const KeyPath& path, const Value& value);

 private:
  void remember(Part part);
  void forget(Part part);

  Value& scene_;
  std::multimap<std::string, Part, std::less<>> by_name_;
};

}  // namespace fxreel
