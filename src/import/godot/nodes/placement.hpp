#pragma once

#include "import/godot/nodes/sampling.hpp"

namespace fxreel::godot {

/// A scene in motion, in its project.
struct Stage {
  const Timeline& timeline;
  const ProjectSettings& settings;
  const ImportContext& context;
  Seconds duration = 0;
};

/// From the engine's axes to ours, within the range of a scene's coordinates.
Value written_place(Vec2 place);

/// The `CanvasLayer` that a node is on. Null for the main canvas.
const SceneNode* canvas_of(const SceneNode& node);

/// The node whose place and look it inherits, or its canvas. Null if it inherits none.
const SceneNode* carrier_of(const SceneNode& node);

/// Whether a property only moves a node.
bool is_placing(std::string_view property);

/// The `position`, `rotation` and `scale` of the layers that put a node in its carrier's space, the outermost
/// first: one, or two for a skew. Keys that do nothing are left out.
std::vector<Value> placement_of(const SceneNode& node, const Stage& stage);

/// The size of a `Control`.
Vec2 size_of_control(const SceneNode& node, Seconds time, const Stage& stage);

}  // namespace fxreel::godot
