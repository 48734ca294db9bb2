#pragma once

#include <map>
#include <string>
#include <vector>

#include "param/table.hpp"
#include "scene/expansion.hpp"
#include "scene/overrides.hpp"

namespace fxreel {

/// One knob of a preset, and the keys that it turns.
struct Control {
  std::string description;
  Value usual;
  Value value;
  std::optional<double> min;
  std::optional<double> max;
  std::vector<std::string> sets;
  std::vector<std::string> scales;
  std::vector<std::string> recolors;
  std::map<std::string, Value> with;

  void describe(Table& table);
};

using Controls = std::map<std::string, Control>;
void describe_controls(Table& table, Controls& controls);

/// Those of a scene or a layer.
std::vector<std::string> control_names(const Value& owner);

/// If a scene or a layer has a control of this name, notes the value for it. `apply_controls` does the rest.
bool give_to_control(Value& owner, const std::string& name, const Value& value);

/// For an expanded scene: applies its controls and those of its layers, and then each layer's `set`. Of
/// `overrides` it takes those that name a control, and tells for each whether it did.
std::vector<bool> apply_controls(Value& scene, const Aliases& aliases, const std::vector<Override>& overrides,
                                 Diagnostics& diagnostics);

}  // namespace fxreel
