#include "scene/shot_overrides.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "scene/controls.hpp"
#include "scene/named_parts.hpp"
#include "scene/shot_keys.hpp"

namespace fxreel {
namespace {

std::string_view first_key_of(std::string_view path) { return path.substr(0, path.find_first_of(".[")); }

bool is_key_of_a_shot(std::string_view key) {
  ShotKeys shot;
  const std::vector<std::string> keys = table_of(shot).keys();
  return std::ranges::find(keys, key) != keys.end();
}

/// Writes `"transition": "fade"` as an object, so that a path can lead to its other keys.
void spell_out_transition(Value& scene, std::size_t shot) {
  if (shot >= shots_in(scene).size()) return;
  Value* transition = (*scene.find("shots")->list())[shot].find("transition");
  if (transition != nullptr && transition->text() != nullptr) transition->set("type", Value(*transition));
}

/// "layers[0].children[1].rate" as "sparks.rate".
std::string key_reaching(std::string_view path, const Scene& scene) {
  const std::vector<LayerId>* layers = &scene.roots;
  std::string name;
  for (std::string_view list = "layers["; path.starts_with(list); list = ".children[") {
    const std::size_t end = path.find(']');
    const std::int64_t index = parse_integer(path.substr(list.size(), end - list.size())).value_or(-1);
    if (end == std::string_view::npos || index < 0 || index >= std::ssize(*layers)) break;
    const SceneLayer& layer = scene.layer((*layers)[static_cast<std::size_t>(index)]);
    if (layer.name.empty()) break;
    name = layer.name;
    layers = &layer.children;
    path.remove_prefix(end + 1);
  }
  return name.append(path);
}

}  // namespace

void SceneEdit::apply_to(NamedParts& scene, Diagnostics& diagnostics) const {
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

void blame_edits(std::vector<Diagnostic>& found, const std::vector<SceneEdit>& edits, const Source& played,
                 const std::string& shot, const Scene& scene) {
  std::set<const Source*> outside;
  for (const SceneEdit& edit : edits) outside.insert(edit.override.where.source.get());
  outside.erase(&played);
  const std::string file = fmt::format(" (in {})", played.name);
  for (Diagnostic& entry : found) {
    if (!outside.contains(entry.where.source.get())) continue;
    entry.path = entry.path.empty() ? shot : shot + '.' + key_reaching(entry.path, scene);
    if (!entry.message.ends_with(file)) entry.message += file;
  }
}

EditRouter::EditRouter(Value& scene, const std::vector<SceneEdit>& edits, Diagnostics& diagnostics) {
  if (edits.empty()) return;
  NamedParts parts(scene);
  for (SceneEdit edit : edits) {
    const std::string& key = edit.override.key;
    if (first_key_of(key) == "shots") {
      apply_to_shots(edit.override, parts, diagnostics);
    } else if (key.starts_with("*.") && !shots_in(scene).empty()) {
      if (!edit.matched) {
        edit.matched = std::make_shared<bool>(false);
        shared_from_here_.push_back(edit);
      }
      for_all_shots_.push_back(passed_.size());
      passed_.push_back(edit);
      own_.push_back(std::move(edit));
    } else if (!route_by_name(edit.override, parts, diagnostics)) {
      own_.push_back(std::move(edit));
    }
  }
}

void EditRouter::apply_to_shots(const Override& override, NamedParts& scene, Diagnostics& diagnostics) {
  const KeyPath path = parse_key_path(override.key);
  if (path.size() > 2 && std::holds_alternative<std::size_t>(path[1]))
    spell_out_transition(*scene.scene().value, std::get<std::size_t>(path[1]));
  if (path.size() <= 2 || path[2] == PathStep("name")) shots_by_name_.reset();
  override.apply_to(scene, diagnostics);
}

bool EditRouter::route_by_name(const Override& override, NamedParts& scene, Diagnostics& diagnostics) {
  if (!shots_by_name_) {
    const Value::List& shots = shots_in(*scene.scene().value);
    shots_by_name_.emplace();
    for (std::size_t i = 0; i < shots.size(); ++i) shots_by_name_->emplace(shot_name(shots[i], i), i);
  }
  for (const std::string_view name : names_that_may_start(override.key)) {
    const auto shot = shots_by_name_->find(name);
    if (shot == shots_by_name_->end()) continue;
    const std::string rest = override.key.substr(name.size() + 1);
    if (is_key_of_a_shot(first_key_of(rest))) {
      apply_to_shots({fmt::format("shots[{}].{}", shot->second, rest), override.value, override.where}, scene,
                     diagnostics);
    } else {
      for_named_shots_[shot->first].push_back(passed_.size());
      passed_.push_back({{rest, override.value, override.where}, nullptr});
    }
    return true;
  }
  return false;
}

Aliases EditRouter::apply_and_expand(Value& scene, Assets& assets, Diagnostics& diagnostics) const {
  std::vector<const SceneEdit*> later;
  std::vector<Override> overrides;
  std::optional<NamedParts> parts;
  for (const SceneEdit& edit : own_) {
    if (edit.override.shapes_the_tree()) {
      edit.apply_to(parts ? *parts : parts.emplace(scene), diagnostics);
    } else {
      later.push_back(&edit);
      overrides.push_back(edit.override);
    }
  }
  parts.reset();
  Aliases aliases = expand_layers(scene, assets, diagnostics);
  const std::vector<bool> taken = apply_controls(scene, aliases, overrides, diagnostics);
  for (std::size_t i = 0; i < later.size(); ++i) {
    if (!taken[i]) later[i]->apply_to(parts ? *parts : parts.emplace(scene), diagnostics);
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
  std::vector<std::size_t> places = for_all_shots_;
  if (const auto named = for_named_shots_.find(name); named != for_named_shots_.end())
    places.insert(places.end(), named->second.begin(), named->second.end());
  std::ranges::sort(places);
  std::vector<SceneEdit> edits;
  edits.reserve(places.size());
  for (const std::size_t place : places) edits.push_back(passed_[place]);
  return edits;
}

void EditRouter::check_matches(Value& scene, Diagnostics& diagnostics) const {
  for (const SceneEdit& edit : shared_from_here_) {
    if (!*edit.matched) edit.override.apply_to(scene, diagnostics);
  }
}

}  // namespace fxreel
