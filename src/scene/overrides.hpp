#pragma once

#include <string>

#include "param/value.hpp"

namespace fxreel {

class NamedParts;

/// What stands before each of a key's dots, since a name may hold dots. The longest comes first, and wins.
std::vector<std::string_view> names_that_may_start(std::string_view key);

/// One `KEY=VALUE`, from the command line or a variant. A key is a top-level key, or a path that
/// starts at a named layer, effect or track, or at `*`: `seed`, `bg.effects[0].amplitude`, `*.count`.
struct Override {
  std::string key;
  Value value;
  Location where;

  /// From an option's text, which is JSON or else a string. Errors in it are usage faults.
  /// `option` is how messages name it.
  static Override from_option(std::string key, std::string_view text, std::string option);

  /// The same, with the file names in it relative to a folder.
  Override relative_to(const std::filesystem::path& folder) const;
  /// True if it decides which layers there are, and so must come before presets are expanded.
  bool shapes_the_tree() const;
  /// Reports an error if the key matches nothing.
  void apply_to(Value& scene, Diagnostics& diagnostics) const;
  /// The same for one of many, which then share the search for the scene's names.
  void apply_to(NamedParts& scene, Diagnostics& diagnostics) const;
};

}  // namespace fxreel
