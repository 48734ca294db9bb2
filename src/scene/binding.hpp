#pragma once

#include <string>
#include <vector>

#include "param/shape.hpp"
#include "scene/export_keys.hpp"
#include "scene/scene_times.hpp"
#include "scene/test_plan.hpp"
#include "world/scene.hpp"

namespace fxreel {

struct BoundScene {
  Scene scene;
  TestPlan test;
  ExportKeys exported;
  Cues cues;
  std::map<std::string, std::vector<Parameter>> shader_inputs;
};

/// Checks a document whose presets and overrides have been applied, and gives every value its type.
/// Its shots have been loaded already. The result is usable only if no error was reported.
BoundScene bind_scene(const Value& document, Reader& reader, std::vector<SceneShot> shots = {});

std::vector<std::string> scene_keys();
/// All that a layer of this type takes; for an unknown type, those that every layer takes.
std::vector<std::string> layer_keys(std::string_view type);

std::vector<Parameter> scene_parameters();
std::vector<Parameter> common_layer_parameters();
std::vector<Parameter> common_effect_parameters();
/// A bound scene has no such effects.
bool is_hidden_effect(const Value& effect);

}  // namespace fxreel
