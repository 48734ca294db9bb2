#pragma once

#include <string_view>

namespace fxreel::godot {

enum class NodeKind {
  plain,    // has no place, and passes on neither its parent's place nor its look
  spatial,  // 3D
  canvas,   // starts a canvas of its own
  holder,   // has a place and a look, and draws nothing
  undrawn,  // the same here, though the engine draws it
  emitter,
  sprite,
  animated_sprite,
  texture_rect,
  color_rect,
  line,
  polygon,
  light,
  occluder,
  ambient,  // CanvasModulate
};

NodeKind kind_of(std::string_view type);
/// Whether it is placed by anchors and offsets.
bool is_control(std::string_view type);

constexpr bool is_canvas_item(NodeKind kind) { return kind >= NodeKind::holder; }
/// Whether it paints with its `modulate` and its material.
constexpr bool is_painted(NodeKind kind) { return kind >= NodeKind::emitter && kind <= NodeKind::polygon; }

}  // namespace fxreel::godot
