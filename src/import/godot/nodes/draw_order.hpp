#pragma once

#include "import/godot/files/node_tree.hpp"

namespace fxreel::godot {

/// The 2D nodes from back to front, as they are saved: by canvas, then by `z_index`, then by the tree with
/// its `show_behind_parent` and its sorting by y.
std::vector<const SceneNode*> in_draw_order(const SceneNode& root);

}  // namespace fxreel::godot
