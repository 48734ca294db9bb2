#include "scene/shot_overrides.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scene/shot_keys.hpp"

namespace fxreel {
namespace {

std::string_view first_key_of(std::string_view path) { return path.substr(0, path.find_first_of(".[")); }

/// Writes `"transition": "fade"` as an object, so that a path can lead to its other keys.
void spell_out_transitions(Value& scene) {
  if (shots_in(scene).empty()) return;
  for (Value& shot : *scene.find("shots")->list()) {
    Value* transition = shot.find("transition");
    if (transition != nullptr && transition->text() != nullptr) transition->set("type", Value(*transition));
  }
}

void apply_to_shots(const Override& override, Value& scene, Diagnostics& diagnostics) {
  spell_out_transitions(scene);
  override.apply_to(scene, diagnostics);
}

}  // namespace

void SceneEdit::apply_to(Value& scene, Diagnostics& diagnostics) const {
  if (!matched) return override.apply_to(scene, diagnostics);
  Diagnostics misses;
  override.apply_to(scene, misses);
  if (misses.error_count() == 0) *matched = true;
}

std::vector<SceneEdit> as_edits(const std::vector<Override>& overrides) {
  std::vector<SceneEdit> edits;
  edits.reserve(overrides.size());
  for (const Override& override : overrides) edits.push_back({override, nullptr});
  return edits;
}

EditRouter::EditRouter(Value& scene, const std::vector<SceneEdit>& edits, Diagnostics& diagnostics) {
  for (SceneEdit edit : edits) {
    const std::string& key = edit.override.key;
    if (first_key_of(key) == "shots") {
      apply_to_shots(edit.override, scene, diagnostics);
    } else if (key.starts_with("*.") && !shots_in(scene).empty()) {
      if (!edit.matched) {
        edit.matched = std::make_shared<bool>(false);
        shared_from_here_.push_back(edit);
      }
      passed_.push_back({std::nullopt, edit});
      own_.push_back(std::move(edit));
    } else if (!route_by_name(edit.override, scene, diagnostics)) {
      own_.push_back(std::move(edit));
    }
  }
}

bool EditRouter::route_by_name(const Override& override, Value& scene, Diagnostics& diagnostics) {
  std::string name;  // the longest wins, since a name may hold dots
  std::size_t index = 0;
  for (std::size_t i = 0; i < shots_in(scene).size(); ++i) {
    std::string candidate = shot_name(shots_in(scene)[i], i);
    if (candidate.size() <= name.size() || !override.key.starts_with(candidate + '.')) continue;
    name = std::move(candidate);
    index = i;
  }
  if (name.empty()) return false;
  const std::string rest = override.key.substr(name.size() + 1);
  ShotKeys keys;
  const std::vector<std::string> of_shot = table_of(keys).keys();
  if (std::ranges::find(of_shot, first_key_of(rest)) != of_shot.end()) {
    apply_to_shots({fmt::format("shots[{}].{}", index, rest), override.value, override.where}, scene,
                   diagnostics);
  } else {
    passed_.push_back({name, {{rest, override.value, override.where}, nullptr}});
  }
  return true;
}

Aliases EditRouter::apply_and_expand(Value& scene, Assets& assets, Diagnostics& diagnostics) const {
  for (const SceneEdit& edit : own_) {
    if (edit.override.shapes_the_tree()) edit.apply_to(scene, diagnostics);
  }
  Aliases aliases = expand_layers(scene, assets, diagnostics);
  for (const SceneEdit& edit : own_) {
    if (!edit.override.shapes_the_tree()) edit.apply_to(scene, diagnostics);
  }
  return aliases;
}

void EditRouter::write_into_shots(Value& scene, Diagnostics& diagnostics) const {
  for (const SceneEdit& edit : shared_from_here_)
    diagnostics.error(edit.override.where, edit.override.key,
                      "to save this in a copy, name the shot, as in SHOT.*.key");
  for (std::size_t i = 0; i < shots_in(scene).size(); ++i) {
    Value& shot = (*scene.find("shots")->list())[i];
    for (const SceneEdit& edit : for_shot(shot_name(shot, i))) {
      Value& set = shot.find("set") != nullptr ? *shot.find("set") : shot.set("set", Value::Object{});
      set.erase(edit.override.key);  // it must come last, to win
      set.set(edit.override.key, edit.override.value);
    }
  }
}

std::vector<SceneEdit> EditRouter::for_shot(const std::string& name) const {
  std::vector<SceneEdit> edits;
  for (const Passed& passed : passed_) {
    if (!passed.shot || *passed.shot == name) edits.push_back(passed.edit);
  }
  return edits;
}

void EditRouter::check_matches(Value& scene, Diagnostics& diagnostics) const {
  for (const SceneEdit& edit : shared_from_here_) {
    if (!*edit.matched) edit.override.apply_to(scene, diagnostics);
  }
}

}  // namespace fxreel
