#include "scene/overrides.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "json/json.hpp"
#include "scene/binding.hpp"
#include "scene/controls.hpp"
#include "scene/named_parts.hpp"
#include "scene/shot_keys.hpp"
#include "scene/value_weight.hpp"

namespace fxreel {
namespace {

bool contains(const std::vector<std::string>& keys, const std::string& key) {
  return std::ranges::find(keys, key) != keys.end();
}

void relocate(Value& value, const Location& where) {
  value.where = where;
  if (Value::List* items = value.list()) {
    for (Value& item : *items) relocate(item, where);
  }
  if (Value::Object* members = value.object()) {
    for (Member& member : *members) relocate(member.value, member.where = where);
  }
}

/// Each of these returns what went wrong, or "".
std::string assign_or_explain(NamedParts& parts, NamedParts::Part target, std::string_view path_text,
                              const Value& value) {
  const KeyPath path = parse_key_path(path_text);
  if (path.empty()) return "this is not a path such as name.key or name.key[0]";
  return parts.assign(target, path, value) ? "" : fmt::format("the scene has nothing at {}", path_text);
}

std::string assign_to_all(NamedParts& parts, std::string_view path_text, const Value& value) {
  const KeyPath path = parse_key_path(path_text);
  if (path.empty()) return "this is not a path such as *.key";
  const auto& first = std::get<std::string>(path.front());
  std::map<std::string, std::vector<std::string>> keys_by_type;
  std::vector<NamedParts::Part> takers;
  for (const NamedParts::Part layer : parts.layers()) {
    const auto [known, is_new] = keys_by_type.try_emplace(layer.value->text_at("type"));
    if (is_new) known->second = layer_keys(known->first);
    if (contains(known->second, first)) takers.push_back(layer);
  }
  if (const std::size_t copied = takers.size() * weight_of(value); copied > limits::copied_values)
    return fmt::format("this would copy {} values, and the limit is {}", copied, limits::copied_values);
  bool matched = false;
  for (const NamedParts::Part layer : takers) matched = parts.assign(layer, path, value) || matched;
  if (matched) return "";
  std::vector<std::string> all_keys;
  for (const auto& [type, keys] : keys_by_type) all_keys.insert(all_keys.end(), keys.begin(), keys.end());
  return fmt::format("no layer has {}{}", path_text,
                     contains(all_keys, first) ? "" : suggestion(first, all_keys));
}

/// For a bare key that the scene lacks: most often it is a layer's.
std::string hint_for_bare_key(const NamedParts& parts, const std::string& key) {
  if (const std::vector<std::string> own = control_names(*parts.scene().value); !own.empty())
    return "; its controls are " + listed(own, "and");
  std::set<std::string> types;
  std::vector<std::string> starred;
  for (const auto& [layer, role] : parts.layers()) {
    if (!types.insert(layer->text_at("type")).second) continue;
    for (const std::string& known : layer_keys(layer->text_at("type"))) {
      if (known == key)
        return fmt::format(R"(; write "{}.{}" for that layer, or "*.{}" for all that have it)",
                           layer->text_at("name"), key, key);
      starred.push_back("*." + known);
    }
  }

  const std::string of_scene = suggestion(key, scene_keys());
  return of_scene.empty() ? suggestion("*." + key, starred) : of_scene;
}

/// For a key whose `first` part is none of the `names` in a scene with shots.
std::string hint_among_shots(const Value::List& shots, std::vector<std::string> names,
                             const std::string& first, const std::string& key) {
  for (std::size_t i = 0; i < shots.size(); ++i) {
    const std::string& shot = names.emplace_back(shot_name(shots[i], i));
    // Reports call a shot's layer "shot/layer".
    if (first.starts_with(shot + '/'))
      return fmt::format("; write it as {}.{}", shot, key.substr(shot.size() + 1));
  }
  const std::string near = suggestion(first, names);
  return near.empty() ? fmt::format("; in a shot, write it as in {}.{}", shot_name(shots.front(), 0), key)
                      : near;
}

std::string assign_by_key(NamedParts& parts, const std::string& key, const Value& value) {
  if (key.starts_with("*.")) return assign_to_all(parts, key.substr(2), value);
  for (const std::string_view name : names_that_may_start(key)) {
    if (const NamedParts::Part* owner = parts.called(name))
      return assign_or_explain(parts, *owner, key.substr(name.size() + 1), value);
  }
  const std::string first = key.substr(0, key.find_first_of(".["));
  static const std::vector<std::string> top_level = scene_keys();
  if (contains(top_level, first)) return assign_or_explain(parts, parts.scene(), key, value);

  const std::vector<std::string> names = parts.names();
  const Value::List& shots = shots_in(*parts.scene().value);
  if (!shots.empty() && !contains(names, first) && first != key) {
    return fmt::format("no shot, layer or effect is called \"{}\"{}", first,
                       hint_among_shots(shots, names, first, key));
  }
  if (contains(names, first)) return fmt::format("name one of its keys, as in {}.opacity", first);
  if (first == key) return "this is no top-level key, and names no layer" + hint_for_bare_key(parts, key);
  return fmt::format("no layer or effect is called \"{}\"{}", first,
                     names.size() <= 12 ? suggestion_or_choices(first, names) : suggestion(first, names));
}

}  // namespace

std::vector<std::string_view> names_that_may_start(std::string_view key) {
  std::vector<std::string_view> names;
  for (std::size_t dot = key.rfind('.'); dot != std::string_view::npos && dot > 0;
       dot = key.rfind('.', dot - 1))
    names.push_back(key.substr(0, dot));
  return names;
}

Override Override::from_option(std::string key, std::string_view text, std::string option) {
  const Location where{std::make_shared<const Source>(Source{std::move(option), {}, Fault::usage})};
  Diagnostics diagnostics;
  std::optional<Value> json = parse_json(text, where.source, diagnostics);
  Value value = json && diagnostics.error_count() == 0 ? std::move(*json) : Value(text);
  relocate(value, where);
  return {std::move(key), std::move(value), where};
}

Override Override::relative_to(const std::filesystem::path& folder) const {
  Override moved = *this;
  moved.where.source =
      std::make_shared<const Source>(Source{where.source->name, folder, where.source->fault});
  relocate(moved.value, moved.where);
  return moved;
}

bool Override::shapes_the_tree() const {
  const std::string_view last_part = split(key, '.').back();
  const std::string_view last_key = last_part.substr(0, last_part.find('['));
  return last_key == "layers" || last_key == "children" || last_key == "preset";
}

void Override::apply_to(Value& scene, Diagnostics& diagnostics) const {
  NamedParts parts(scene);
  apply_to(parts, diagnostics);
}

void Override::apply_to(NamedParts& scene, Diagnostics& diagnostics) const {
  const std::string problem = assign_by_key(scene, key, value);
  if (!problem.empty()) diagnostics.error(where, key, problem);
}

}  // namespace fxreel
