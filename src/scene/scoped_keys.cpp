#include "scene/scoped_keys.hpp"

#include <algorithm>

#include "scene/binding.hpp"
#include "scene/overrides.hpp"

namespace fxreel {
namespace {

std::vector<KeyTarget> targets_in_all(const KeyPath& path, NamedParts::Part owner) {
  std::vector<KeyTarget> targets;
  std::map<std::string, bool> takes_it;  // by type
  for (const NamedParts::Part layer : NamedParts::layers_in(owner)) {
    const auto [known, is_new] = takes_it.try_emplace(layer.value->text_at("type"));
    if (is_new)
      known->second = std::ranges::count(layer_keys(known->first), std::get<std::string>(path.front())) > 0;
    if (known->second) targets.push_back({layer, path});
  }
  return targets;
}

}  // namespace

Value* KeyTarget::find() const {
  Value* at = part.value;
  for (const PathStep& step : path) at = at != nullptr ? step_from(*at, step) : nullptr;
  return at;
}

std::vector<KeyTarget> targets_of(const std::string& key, NamedParts::Part owner, const NamedParts& parts,
                                  const Aliases& aliases) {
  if (key == "*") return {{owner}};
  if (key.starts_with("*.")) {
    const KeyPath path = parse_key_path(key.substr(2));
    return path.empty() ? std::vector<KeyTarget>() : targets_in_all(path, owner);
  }
  const bool is_scene = owner.role == NamedParts::Role::scene;
  const std::string scope = is_scene ? "" : owner.value->text_at("name") + '/';
  const auto called = [&](std::string_view name) {
    const std::string full = scope + std::string(name);
    const auto alias = aliases.find(full);

    const NamedParts::Part* part = parts.called(alias != aliases.end() && !is_scene ? alias->second : full);
    // Without a preset, the layers inside keep their short names.
    return part != nullptr || owner.value->find("preset") != nullptr ? part : parts.called(name);
  };
  for (const std::string_view name : names_that_may_start(key)) {
    const NamedParts::Part* part = called(name);
    if (KeyPath path = parse_key_path(key.substr(name.size() + 1)); part != nullptr && !path.empty())
      return {{*part, std::move(path)}};
  }
  KeyPath path = parse_key_path(key);
  if (path.empty()) return {};
  const std::string& first = std::get<std::string>(path.front());
  const Value* controls = owner.value->find("controls");
  const bool is_own =
      (controls != nullptr && controls->find(first) != nullptr) ||
      std::ranges::count(is_scene ? scene_keys() : layer_keys(owner.value->text_at("type")), first) > 0;
  if (is_own) return {{owner, std::move(path)}};
  const NamedParts::Part* whole = called(key);
  return whole != nullptr ? std::vector<KeyTarget>{{*whole}} : std::vector<KeyTarget>();
}

}  // namespace fxreel
