#include "import/godot/files/node_tree.hpp"

#include <fmt/format.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "import/formats/fields.hpp"

namespace fxreel::godot {
namespace {

constexpr std::size_t deepest_node = 256;

/// How far below the root a section's node lies.
std::size_t level_of(const Section& section) {
  if (!section.heading.has("parent")) return 0;
  const std::string parent = section.heading.text("parent");
  return parent == "." ? 1 : 2 + static_cast<std::size_t>(std::ranges::count(parent, '/'));
}

SceneNode* child_called(const SceneNode& node, std::string_view name) {
  const auto found = node.named_children.find(name);
  return found == node.named_children.end() ? nullptr : found->second;
}

const SceneNode* unique_node(const SceneNode& from, std::string_view name) {
  for (const SceneNode* owner = &from; owner != nullptr; owner = owner->parent) {
    if (!owner->is_scene_root) continue;
    for (const SceneNode* node : owner->subtree()) {
      if (node->name == name && node->object->flag("unique_name_in_owner")) return node;
    }
  }
  return nullptr;
}

void override_with(SceneNode& node, const Object& changes) {
  if (changes.properties().empty()) return;
  auto changed = std::make_shared<Object>(*node.object);
  for (const auto& [key, value] : changes.properties()) changed->set(key, value);
  node.object = std::move(changed);
}

class TreeBuilder {
 public:
  explicit TreeBuilder(const ImportContext& context) : context_(context) {}

  std::unique_ptr<SceneNode> build(Document& scene, const Location& from, std::size_t depth) {
    if (std::ranges::count(open_, &scene) > 0)
      refuse_at(from,
                fmt::format("{} would contain itself through this instance", scene.where().source->name));
    if (open_.size() > limits::instance_depth)
      refuse_at(from, fmt::format("scenes are instanced more than {} deep", limits::instance_depth));
    open_.push_back(&scene);

    // Parents first, in whatever order a merge has left the sections.
    std::multimap<std::size_t, const Section*> sections;
    for (const Section& section : scene.nodes()) sections.emplace(level_of(section), &section);
    if (sections.count(0) != 1)
      refuse_at(scene.where(),
                fmt::format("a scene needs one node without a parent, and this has {}", sections.count(0)));
    std::unique_ptr<SceneNode> root;
    for (const auto& [level, section] : sections) {
      if (++count_ > limits::engine_nodes)
        refuse_at(section->heading.where,
                  fmt::format("with its instances, the scene has more than {} nodes", limits::engine_nodes));
      if (depth + level > deepest_node)
        refuse_at(section->heading.where, fmt::format("nodes are nested more than {} deep", deepest_node));
      if (level == 0) {
        root = node_from(*section, scene, depth);
      } else {
        add(*section, scene, *root, depth + level);
      }
    }
    root->is_scene_root = true;
    open_.pop_back();
    return root;
  }

 private:
  std::unique_ptr<SceneNode> node_from(const Section& section, Document& scene, std::size_t depth) {
    const Variant* instance = section.heading.find("instance");
    Document* inner = instance != nullptr ? scene.scene(*instance) : nullptr;
    auto node = inner != nullptr ? build(*inner, instance->where, depth) : std::make_unique<SceneNode>();
    node->name = section.heading.text("name");
    if (inner != nullptr) {
      override_with(*node, section.body);
    } else {
      Object::Shared& shared = objects_[&section];
      if (!shared) shared = std::make_shared<const Object>(section.body);
      node->object = shared;
    }
    return node;
  }

  void add(const Section& section, Document& scene, SceneNode& root, std::size_t depth) {
    const Object& heading = section.heading;
    const std::string path = heading.text("parent");
    SceneNode* parent = &root;
    for (const std::string_view step : split(path, '/')) {
      if (parent != nullptr && step != ".") parent = child_called(*parent, step);
    }
    const bool is_new = heading.has("type") || heading.has("instance") || heading.has("instance_placeholder");
    if (!is_new) {
      // The engine too drops the overrides of a node that its instance no longer has.
      if (SceneNode* known = parent != nullptr ? child_called(*parent, heading.text("name")) : nullptr)
        override_with(*known, section.body);
      return;
    }
    if (parent == nullptr) {
      context_.warn(heading.where, "nodes whose parent is not in the scene are put under the root");
      parent = &root;
    }
    std::unique_ptr<SceneNode> node = node_from(section, scene, depth);
    node->parent = parent;
    parent->named_children.emplace(node->name, node.get());
    const auto count = static_cast<std::int64_t>(parent->children.size());
    const Variant* index = heading.find("index");
    const std::int64_t place = index != nullptr ? parse_integer(id_in(*index)).value_or(count) : count;
    parent->children.insert(parent->children.begin() + (place < 0 ? count : std::min(place, count)),
                            std::move(node));
  }

  const ImportContext& context_;
  std::vector<const Document*> open_;
  std::map<const Section*, Object::Shared> objects_;  // which all instances share until they override
  std::size_t count_ = 0;
};

}  // namespace

const SceneNode* SceneNode::find(std::string_view path) const {
  if (path.starts_with('/')) return nullptr;  // in the running game's tree
  const SceneNode* node = this;
  for (const std::string_view step : split(path, '/')) {
    if (node == nullptr || step.empty() || step == ".") continue;
    node = step == ".."            ? node->parent
           : step.starts_with('%') ? unique_node(*node, step.substr(1))
                                   : child_called(*node, step);
  }
  return node;
}

std::string SceneNode::path() const {
  return parent == nullptr || parent->parent == nullptr ? name : parent->path() + "/" + name;
}

std::vector<const SceneNode*> SceneNode::subtree() const {
  std::vector<const SceneNode*> all;
  for (std::vector<const SceneNode*> waiting{this}; !waiting.empty();) {
    const SceneNode* node = all.emplace_back(waiting.back());
    waiting.pop_back();
    for (auto child = node->children.rbegin(); child != node->children.rend(); ++child)
      waiting.push_back(child->get());
  }
  return all;
}

std::unique_ptr<SceneNode> tree_of(Document& scene, const ImportContext& context) {
  return TreeBuilder(context).build(scene, scene.where(), 0);
}

}  // namespace fxreel::godot
