#include "import/godot/layer_names.hpp"

#include <fmt/format.h>

#include "base/utf8.hpp"

namespace fxreel::godot {
namespace {

/// Without what `--set` and presets read as syntax, and composed as the loader will compose it.
std::string usable_name(const std::string& wanted) {
  std::string name = wanted.empty() ? "Node" : valid_utf8(wanted);
  std::ranges::replace_if(
      name, [](char letter) { return std::string_view("./*[]=#").find(letter) != std::string_view::npos; },
      '_');
  Value composed = name;
  composed.compose();
  return *composed.text();
}

}  // namespace

LayerNames::LayerNames(const SceneNode& root) {
  for (const SceneNode* node : root.subtree()) of_nodes_.insert(node->name);
}

std::string LayerNames::claim(const std::string& wanted) {
  const std::string stem = usable_name(wanted);
  std::string name = stem;
  int& number = last_numbers_.try_emplace(stem, 1).first->second;
  while (taken_.contains(name) || (name != wanted && of_nodes_.contains(name)))
    name = fmt::format("{}_{}", stem, ++number);
  taken_.insert(name);
  return name;
}

}  // namespace fxreel::godot
