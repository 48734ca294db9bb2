#pragma once

#include "import/godot/files/project.hpp"

namespace fxreel::godot {

/// A node of a scene, with its instances put in and their overrides applied.
struct SceneNode {
  /// By a path such as "../Sparks" or "%Sparks". Null if there is none.
  const SceneNode* find(std::string_view path) const;
  /// From the scene's root: "Trails/Left". The root has its own name.
  std::string path() const;
  const std::string& type() const { return object->type; }
  /// Itself and all below it, each before its children.
  std::vector<const SceneNode*> subtree() const;

  std::string name;
  Object::Shared object;
  SceneNode* parent = nullptr;
  bool is_scene_root = false;  // of the file, or of an instance
  std::vector<std::unique_ptr<SceneNode>> children;
  std::map<std::string, SceneNode*, std::less<>> named_children;
};

/// Throws `InvalidInput`, as for a scene that instances itself.
std::unique_ptr<SceneNode> tree_of(Document& scene, const ImportContext& context);

}  // namespace fxreel::godot
