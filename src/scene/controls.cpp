#include "scene/controls.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "param/codecs.hpp"
#include "scene/recoloring.hpp"
#include "scene/scoped_keys.hpp"
#include "scene/value_weight.hpp"

namespace fxreel {
namespace {

/// Multiplies the numbers that make up a value, and leaves the times and eases of its keyframes.
void scale_within(Value& value, double factor, bool stays_whole) {
  if (Value::List* items = value.list()) {
    for (Value& item : *items) scale_within(item, factor, stays_whole);
  } else if (const double* number = value.number()) {
    const Location where = value.where;
    value = stays_whole && *number == std::floor(*number) ? std::round(*number * factor) : *number * factor;
    value.where = where;
  }
  for (const char* key : {"keys", "value", "wiggle", "range", "count"}) {
    if (Value* inner = value.find(key))
      scale_within(*inner, factor, stays_whole || std::string_view(key) == "count");
  }
}

bool holds_parts(std::string_view key) {
  return key == "name" || key == "layers" || key == "children" || key == "effects" || key == "sound";
}

/// Changes one document. Parts may come and go as it does, so it keeps their names.
class PresetEditor {
 public:
  PresetEditor(Value& scene, const Aliases& aliases, Diagnostics& diagnostics)
      : parts_(scene), aliases_(aliases), reader_(diagnostics) {}

  /// Takes each layer's `set`, inner ones first so that outer ones win.
  void take_sets() {
    for (const NamedParts::Part layer : parts_.layers()) {
      const std::string name = layer.value->text_at("name");
      if (layer.value->find("controls") != nullptr) controlled_.push_back(name);
      const Value* set = layer.value->find("set");
      if (set == nullptr || set->object() == nullptr) continue;
      const Value::Object members = *set->object();
      layer.value->erase("set");
      for (const Member& member : members) {
        // As in a shot, a seed is meant for all of it.
        const Override change{member.key == "seed" ? "*.seed" : member.key, member.value, member.where};
        if (!give(change, layer)) changes_.emplace_back(name, change);
      }
    }
  }

  bool give(const Override& change, NamedParts::Part owner) {
    if (change.key.starts_with('*')) return false;
    const std::vector<KeyTarget> targets = targets_of(change.key, owner, parts_, aliases_);
    return targets.size() == 1 && give(targets.front(), change.value);
  }

  NamedParts::Part scene() const { return parts_.scene(); }
  bool has_controls() const { return !controlled_.empty() || scene().value->find("controls") != nullptr; }

  /// Outer ones first, since they may turn inner ones.
  void finish() {
    turn_controls(scene());
    std::ranges::reverse(controlled_);
    for (const std::string& name : controlled_) {
      if (const NamedParts::Part* layer = parts_.called(name)) turn_controls(*layer);
    }
    for (const auto& [name, change] : changes_) {
      if (const NamedParts::Part* layer = parts_.called(name))
        assign(change.key, *layer, change.value, change.where);
    }
  }

 private:
  static bool give(const KeyTarget& target, const Value& value) {
    return target.path.size() == 1 &&
           give_to_control(*target.part.value, std::get<std::string>(target.path.front()), value);
  }

  void turn_controls(NamedParts::Part owner) {
    const Value* list = owner.value->find("controls");
    if (list == nullptr || list->object() == nullptr) return;
    if (list->object()->size() > limits::controls)
      return reader_.mismatch(*list, "at most " + counted(limits::controls, "control"));
    for (const Member& control : Value::Object(*list->object())) {
      const Value* value = control.value.find("value");
      if (value == nullptr) continue;
      turn(control, *value, owner);
      // The layers now stand at this value, which a copy of the scene must know.
      if (Value* done = KeyTarget{owner, {"controls", control.key}}.find()) {
        done->set("default", *value);
        done->erase("value");
      }
    }
  }

  void turn(const Member& written, const Value& value, NamedParts::Part owner) {
    Diagnostics ignored;  // binding reports them
    Reader quiet(ignored);
    Control control;
    if (!table_of(control).read(written.value, quiet)) return;
    const Value* usual = written.value.find("default");
    if (usual != nullptr && *usual == value) return;
    const Reader::Step step(reader_, owner.role == NamedParts::Role::scene
                                         ? written.key
                                         : owner.value->text_at("name") + '.' + written.key);
    const Bounds bounds{control.min.value_or(control.scales.empty() ? Bounds().min : 0),
                        control.max.value_or(Bounds().max)};
    if ((control.min || control.max || !control.scales.empty()) && !reader_.number(value, bounds)) return;

    if (const Value* with = written.value.find("with")) {
      for (const Member& member : *with->object()) assign(member.key, owner, member.value, member.where);
    }
    for (const std::string& key : control.sets) assign(key, owner, value, written.where);
    if (!control.scales.empty()) scale(control.scales, owner, *as_number(value), usual, written.where);
    if (!control.recolors.empty()) recolor(control.recolors, owner, value, usual, written.where);
  }

  void scale(const std::vector<std::string>& keys, NamedParts::Part owner, double wanted, const Value* usual,
             const Location& where) {
    const double before = usual != nullptr ? as_number(*usual).value_or(0) : 0;
    if (before == 0)
      return reader_.error(where, R"(a control that scales needs a number other than 0 as its "default")");
    visit_written(keys, owner, where, [&](Value& value, std::string_view key) {
      scale_within(value, wanted / before, key == "count" || key == "branches");
    });
  }

  void recolor(const std::vector<std::string>& keys, NamedParts::Part owner, const Value& wanted,
               const Value* usual, const Location& where) {
    if (usual == nullptr)
      return reader_.error(where, R"(a control that recolours needs a colour as its "default")");
    Color from;
    Color to;
    Codec<Color>::read(*usual, from, {}, reader_);
    Codec<Color>::read(wanted, to, {}, reader_);
    visit_written(keys, owner, where, [&](Value& value, std::string_view key) {
      recolor_within(value, names_colors(key), from, to);
    });
  }

  /// With the last key on the way to each.
  void visit_written(const std::vector<std::string>& keys, NamedParts::Part owner, const Location& where,
                     const std::function<void(Value&, std::string_view)>& visit) {
    for (const std::string& key : keys) {
      bool found = false;
      for (const KeyTarget& target : targets_of(key, owner, parts_, aliases_)) {
        Value* value = target.find();
        if (value == nullptr) continue;
        found = true;
        const std::string_view last = split(key, '.').back();
        visit(*value, target.path.empty() ? "" : last.substr(0, last.find('[')));
      }
      // A layer's own `children` may have replaced those that its preset's controls know.
      if (!found && !key.starts_with('*'))
        reader_.warning(where, "this control finds nothing written at " + key);
    }
  }

  /// Null takes a key away, unless it holds parts.
  void assign(const std::string& key, NamedParts::Part owner, const Value& value, const Location& where) {
    const std::vector<KeyTarget> targets = targets_of(key, owner, parts_, aliases_);
    copied_ += targets.size() * weight_of(value);
    if (copied_ > limits::copied_values)
      return reader_.error(
          where, fmt::format("this brings the copied values past the limit of {}", limits::copied_values));
    bool matched = false;
    for (const KeyTarget& target : targets) {
      if (target.path.empty()) continue;
      if (value.is_null() && target.path.size() == 1 &&
          !holds_parts(std::get<std::string>(target.path.front()))) {
        target.part.value->erase(std::get<std::string>(target.path.front()));
        matched = true;
      } else {
        matched = (!key.starts_with('*') && give(target, value)) ||
                  parts_.assign(target.part, target.path, value) || matched;
      }
    }
    if (!matched)
      reader_.error(where, fmt::format("{} has nothing at {}{}", name_of(owner), key, hint_for(key, owner)));
  }

  static std::string name_of(NamedParts::Part owner) {
    return owner.role == NamedParts::Role::scene ? "the scene" : summary(owner.value->text_at("name"));
  }

  /// Among its controls and the short names of its parts.
  std::string hint_for(const std::string& key, NamedParts::Part owner) const {
    std::vector<std::string> words = control_names(*owner.value);
    const std::string scope = owner.value->text_at("name") + '/';
    for (const std::string& name : parts_.names()) {
      if (name.starts_with(scope) && name.find('#') == std::string::npos)
        words.push_back(name.substr(scope.size()));
    }
    const std::string first = key.substr(0, key.find_first_of(".["));
    return words.empty() || std::ranges::count(words, first) > 0 ? "" : suggestion_or_choices(first, words);
  }

  NamedParts parts_;
  const Aliases& aliases_;
  Reader reader_;
  std::vector<std::string> controlled_;  // names, children first
  std::vector<std::pair<std::string, Override>> changes_;
  std::size_t copied_ = 0;
};

}  // namespace

void Control::describe(Table& table) {
  constexpr ItemCount few{0, 256};
  table.add("description", description, "What it changes, for lists of presets.").otherwise("none");
  table.add("default", usual, "The value that the layers are written for.").otherwise("none");
  table.add("value", value, "The value to turn it to.").otherwise("its `default`");
  table.add("min", min, "The least number that it takes.").otherwise("none");
  table.add("max", max, "The greatest.").otherwise("none");
  table.add("sets", sets, "Keys that take its value, written as for `--set`.").items(few);
  table.add("scales", scales, "Keys whose numbers are multiplied by its value over its `default`.")
      .items(few);
  table
      .add("recolors", recolors,
           "Keys, layers or `*`, whose colours move as its value lies from its `default`.")
      .items(few);
  table.add("with", with, "Further changes that come with any new value. `null` takes a key away.")
      .otherwise("none");
}

void describe_controls(Table& table, Controls& controls) {
  table.add("controls", controls, "Named knobs, each of which is then given like a key.").otherwise("none");
}

std::vector<std::string> control_names(const Value& owner) {
  std::vector<std::string> names;
  if (const Value* controls = owner.find("controls"); controls != nullptr && controls->object() != nullptr) {
    for (const Member& control : *controls->object()) names.push_back(control.key);
  }
  return names;
}

bool give_to_control(Value& owner, const std::string& name, const Value& value) {
  Value* control = KeyTarget{{&owner}, {"controls", name}}.find();
  if (control == nullptr || control->object() == nullptr) return false;
  control->set("value", value);
  return true;
}

std::vector<bool> apply_controls(Value& scene, const Aliases& aliases, const std::vector<Override>& overrides,
                                 Diagnostics& diagnostics) {
  PresetEditor editor(scene, aliases, diagnostics);
  editor.take_sets();
  std::vector<bool> taken;
  taken.reserve(overrides.size());
  for (const Override& override : overrides)
    taken.push_back(editor.has_controls() && editor.give(override, editor.scene()));
  editor.finish();
  return taken;
}

}  // namespace fxreel
