#include "import/godot/layer_tree.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/limits.hpp"
#include "import/formats/fields.hpp"
#include "import/godot/layer_names.hpp"
#include "import/godot/node_layers.hpp"
#include "import/godot/nodes/draw_order.hpp"
#include "import/godot/nodes/materials.hpp"
#include "import/godot/nodes/node_kinds.hpp"

namespace fxreel::godot {
namespace {

/// Below this, nodes that do not move their children get no group, so that deep trees fit.
constexpr std::size_t deepest_idle_group = 12;

/// With `type` and `name` first, as people write a layer.
Value named_layer(const Value& keys, const std::string& name) {
  Value layer = Value::Object{{"type", "group"}, {"name", name}};
  for (const Member& member : *keys.object()) layer.set(member.key, member.value);
  layer.where = keys.where;
  return layer;
}

/// Layers nest as nodes do. Where the order of drawing leaves a node's children and comes back to them, the
/// node gets a second group with the same place.
class LayerTree {
 public:
  LayerTree(const SceneNode& root, const Emissions& emissions, const Stage& stage)
      : root_(root), emissions_(emissions), stage_(stage), names_(root), order_(in_draw_order(root)) {
    for (const SceneNode* node : root.subtree()) {
      if (emissions.contains(node)) own_names_[node] = names_.claim(node->name);
    }
    find_ambience();
    for (const SceneNode* node : order_) {
      if (!emissions.contains(node)) draw(*node);
    }
    std::erase_if(order_, [&](const SceneNode* node) { return !own_names_.contains(node); });
    for (const SceneNode* node : order_) {
      note_darkness(*node);
      for (const SceneNode* each = carrier_of(*node); each != nullptr; each = carrier_of(*each))
        carriers_.insert(each);
    }
  }

  Value top_layer() {
    if (order_.size() == 1 && order_.front() == &root_ && emissions_.contains(&root_) && is_idle(root_)) {
      top_name_ = own_names_.at(&root_);
      return named_layer(hose_for(root_), top_name_);
    }
    // Particles that stay in the world need a top layer that stands still.
    const bool is_root = is_idle(root_) && !own_names_.contains(&root_);
    top_name_ = names_.claim(is_root ? root_.name : root_.name + "_scene");
    open_.push_back({nullptr, {named_layer(Value::Object{}, top_name_)}, {}});
    for (const SceneNode* node : order_) {
      add(*node);
      if (node != last_in_darkness_) continue;
      close_down_to(1);
      open_.back().children.push_back(
          named_layer(ambience_.darkness_layer(stage_), names_.claim(ambience_.source->name)));
    }
    close_down_to(1);
    return closed(std::move(open_.back()));
  }

 private:
  struct OpenGroup {
    const SceneNode* node;
    std::vector<Value> levels;  // the outermost first
    Value::List children;
  };

  const std::vector<Value>& placement(const SceneNode& node) {
    const auto [known, is_new] = placements_.try_emplace(&node);
    if (is_new) known->second = placement_of(node, stage_);
    return known->second;
  }

  bool is_idle(const SceneNode& node) {
    const NodeKind kind = kind_of(node.type());
    return kind == NodeKind::plain || kind == NodeKind::spatial || placement(node).front().object()->empty();
  }

  void find_ambience() {
    for (const SceneNode* node : order_) {
      if (kind_of(node->type()) == NodeKind::ambient &&
          InheritedLook::of(*node, 0, stage_.timeline).is_visible)
        ambience_.source = node;
    }
    if (ambience_.source == nullptr) return;
    ambience_.has_lights = std::ranges::any_of(order_, [&](const SceneNode* node) {
      return kind_of(node->type()) == NodeKind::light && ambience_for(*node).source != nullptr;
    });
  }

  Ambience ambience_for(const SceneNode& node) const {
    return ambience_.source != nullptr && canvas_of(node) == canvas_of(*ambience_.source) ? ambience_
                                                                                          : Ambience();
  }

  void note_darkness(const SceneNode& node) {
    if (ambience_for(node).has_lights && is_painted(kind_of(node.type())) &&
        is_shaded(InheritedLook::of(node, 0, stage_.timeline).material))
      last_in_darkness_ = &node;
  }

  void draw(const SceneNode& node) {
    const NodeKind kind = kind_of(node.type());
    if (kind < NodeKind::emitter || kind == NodeKind::ambient) return;
    std::vector<Value> layers = layers_of_drawing(node, ambience_for(node), stage_);
    if (layers.empty()) return;
    count(layers.size(), node);
    if (kind == NodeKind::occluder) layers.resize(1);
    const std::string& name = own_names_[&node] = names_.claim(node.name);
    if (kind == NodeKind::occluder && node.object->flag("sdf_collision", true)) occluders_.push_back(name);
    drawings_[&node] = std::move(layers);
  }

  void count(std::size_t layers, const SceneNode& node) {
    layer_count_ += layers;
    if (layer_count_ > limits::layers)
      refuse_at(node.object->where, fmt::format("the scene would have more than {} layers", limits::layers));
  }

  Value hose_for(const SceneNode& node) {
    count(1, node);
    const Emission& emission = emissions_.at(&node);
    EmitterSetting setting{.spans = emission.spans,
                           .spans_every = emission.every,
                           .root_layer = top_name_,
                           .occluders = occluders_,
                           .minor_version = stage_.settings.minor_version};
    if (emission.parent != nullptr)
      setting.parent = {own_names_.at(emission.parent), stage_.timeline.at(*emission.parent, 0)};
    return layer_of_emitter(node, std::move(setting), ambience_for(node), stage_);
  }

  void add(const SceneNode& node) {
    std::vector<Value> layers =
        emissions_.contains(&node) ? std::vector{hose_for(node)} : std::move(drawings_.at(&node));
    const bool has_own_place =
        layers.front().find("position") != nullptr || layers.front().find("scale") != nullptr;
    const bool needs_group = carriers_.contains(&node) || layers.size() > 1 || placement(node).size() > 1 ||
                             (has_own_place && !is_idle(node));
    open_down_to(needs_group ? &node : carrier_of(node));
    const std::string& name = own_names_.at(&node);
    for (std::size_t i = 0; i < layers.size(); ++i) {
      Value& layer =
          open_.back().children.emplace_back(named_layer(layers[i], i == 0 ? name : names_.claim(name)));
      if (needs_group) continue;
      for (const Member& member : *placement(node).front().object()) layer.set(member.key, member.value);
    }
  }

  void open_down_to(const SceneNode* innermost) {
    std::vector<const SceneNode*> chain;
    for (const SceneNode* each = innermost; each != nullptr; each = carrier_of(*each)) chain.push_back(each);
    std::size_t level = 1;
    for (auto each = chain.rbegin(); each != chain.rend(); ++each) {
      const SceneNode& node = **each;
      if (is_idle(node) && (&node == &root_ || level > deepest_idle_group)) continue;
      if (level >= open_.size() || open_[level].node != &node) {
        close_down_to(level);
        open_group(node);
      }
      ++level;
    }
    close_down_to(level);
  }

  void open_group(const SceneNode& node) {
    OpenGroup group{&node, {}, {}};
    for (const Value& keys : placement(node)) {
      const std::string ending = !group.levels.empty() ? "_skew" : own_names_.contains(&node) ? "_node" : "";
      group.levels.emplace_back(named_layer(keys, names_.claim(node.name + ending))).where =
          node.object->where;
    }
    count(group.levels.size(), node);
    open_.push_back(std::move(group));
  }

  static Value closed(OpenGroup group) {
    for (auto level = group.levels.rbegin(); level != group.levels.rend(); ++level) {
      level->set("children", std::exchange(group.children, {}));
      group.children.push_back(std::move(*level));
    }
    return std::move(group.children.front());
  }

  void close_down_to(std::size_t depth) {
    while (open_.size() > depth) {
      Value group = closed(std::move(open_.back()));
      open_.pop_back();
      open_.back().children.push_back(std::move(group));
    }
  }

  const SceneNode& root_;
  const Emissions& emissions_;
  const Stage& stage_;
  LayerNames names_;
  std::vector<const SceneNode*> order_;  // of those that show something
  Ambience ambience_;
  const SceneNode* last_in_darkness_ = nullptr;
  std::map<const SceneNode*, std::string> own_names_;
  std::map<const SceneNode*, std::vector<Value>> drawings_;
  std::map<const SceneNode*, std::vector<Value>> placements_;
  std::set<const SceneNode*> carriers_;
  std::vector<std::string> occluders_;
  std::string top_name_;
  std::vector<OpenGroup> open_;
  std::size_t layer_count_ = 0;
};

}  // namespace

Value top_layer_of(const SceneNode& root, const Emissions& emissions, const Stage& stage) {
  return LayerTree(root, emissions, stage).top_layer();
}

}  // namespace fxreel::godot
