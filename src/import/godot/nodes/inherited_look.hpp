#pragma once

#include "import/godot/nodes/timeline.hpp"

namespace fxreel::godot {

/// What a node's own drawing takes from itself and the nodes above it.
struct InheritedLook {
  static InheritedLook of(const SceneNode& node, Seconds time, const Timeline& timeline);
  /// Those of the nodes above that it follows.
  static Tracks tracks_above(const SceneNode& node, const Timeline& timeline);

  bool is_seen() const { return is_visible && !is_flattened && modulate.a >= 0.002; }

  bool is_visible = true;
  bool is_flattened = false;  // by a scale of 0
  Color modulate = Color::white();
  Object::Shared material;
  std::optional<bool> is_nearest;  // nothing for the project's default
  bool repeats = false;
};

}  // namespace fxreel::godot
