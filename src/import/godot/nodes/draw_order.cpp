#include "import/godot/nodes/draw_order.hpp"

#include "import/godot/nodes/node_kinds.hpp"
#include "import/godot/nodes/placement.hpp"

namespace fxreel::godot {
namespace {

bool is_carried_by_parent(const SceneNode& node) {
  return is_canvas_item(kind_of(node.type())) && carrier_of(node) == node.parent;
}

bool sorts_by_y(const SceneNode& node) {
  return node.type() == "YSort" ? node.object->flag("sort_enabled", true)
                                : node.object->flag("y_sort_enabled");
}

int z_index_of(const SceneNode& node) {
  constexpr int farthest = 4'096;
  const SceneNode* carrier = node.object->flag("z_as_relative", true) ? carrier_of(node) : nullptr;
  const int own = std::clamp(node.object->integer("z_index"), -farthest, farthest);
  return std::clamp(own + (carrier != nullptr ? z_index_of(*carrier) : 0), -farthest, farthest);
}

/// Nodes that sort by y within another that does are sorted along with its children.
void add_by_height(const SceneNode& node, double y, std::multimap<double, const SceneNode*>& heights) {
  heights.emplace(y, &node);
  if (!sorts_by_y(node)) return;
  for (const auto& child : node.children) {
    if (is_carried_by_parent(*child)) add_by_height(*child, y + child->object->vec2("position").y, heights);
  }
}

void add_in_tree_order(const SceneNode& node, std::vector<const SceneNode*>& order) {
  if (sorts_by_y(node)) {
    std::multimap<double, const SceneNode*> heights;
    add_by_height(node, 0, heights);
    for (const auto& [y, each] : heights)
      sorts_by_y(*each) ? order.push_back(each) : add_in_tree_order(*each, order);
    return;
  }
  for (const bool behind : {true, false}) {
    if (!behind) order.push_back(&node);
    for (const auto& child : node.children) {
      if (is_carried_by_parent(*child) && child->object->flag("show_behind_parent") == behind)
        add_in_tree_order(*child, order);
    }
  }
}

}  // namespace

std::vector<const SceneNode*> in_draw_order(const SceneNode& root) {
  std::vector<const SceneNode*> order;
  std::map<const SceneNode*, std::size_t> canvas_numbers{{nullptr, 0}};
  for (const SceneNode* node : root.subtree()) {
    const NodeKind kind = kind_of(node->type());
    if (kind == NodeKind::canvas) canvas_numbers.emplace(node, canvas_numbers.size());
    const SceneNode* carrier = carrier_of(*node);
    if (is_canvas_item(kind) && (carrier == nullptr || kind_of(carrier->type()) == NodeKind::canvas))
      add_in_tree_order(*node, order);
  }
  std::multimap<std::tuple<int, std::size_t, int>, const SceneNode*> by_depth;
  for (const SceneNode* node : order) {
    const SceneNode* canvas = canvas_of(*node);
    const int layer = canvas != nullptr ? canvas->object->integer(
                                              "layer", canvas->type() == "ParallaxBackground" ? -100 : 1)
                                        : 0;
    by_depth.emplace(std::tuple(layer, canvas_numbers.at(canvas), z_index_of(*node)), node);
  }
  order.clear();
  for (const auto& [depth, node] : by_depth) order.push_back(node);
  return order;
}

}  // namespace fxreel::godot
