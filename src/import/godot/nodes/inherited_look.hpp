#pragma once

#include "import/godot/nodes/timeline.hpp"

namespace fxreel::godot {

/// What a node's own drawing takes from itself and the nodes above it.
struct InheritedLook {
  static InheritedLook of(const SceneNode& node, Seconds time, const Timeline& timeline);
  /// Those of the nodes above that it follows.
  static Tracks tracks_above(const SceneNode& node, const Timeline& timeline);

  bool is_seen() const { return is_visible && !has_vanished && modulate.a >= 0.002; }

  bool is_visible = true;
  bool has_vanished = false;  // by a scale or an `amount_ratio` of 0
  Color modulate = Color::white();
  Object::Shared material;
  std::optional<bool> is_nearest;  // nothing for the project's default
  bool repeats = false;
};

}  // namespace fxreel::godot
