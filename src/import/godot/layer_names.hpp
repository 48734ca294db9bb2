#pragma once

#include <set>

#include "import/godot/files/node_tree.hpp"

namespace fxreel::godot {

/// Gives layers their nodes' names, with a number where one is taken.
class LayerNames {
 public:
  explicit LayerNames(const SceneNode& root);

  std::string claim(const std::string& wanted);

 private:
  std::set<std::string> of_nodes_;  // which no numbered name may take
  std::set<std::string> taken_;
  std::map<std::string, int> last_numbers_;
};

}  // namespace fxreel::godot
