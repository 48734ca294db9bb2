#include "scene/shot_keys.hpp"

#include <fmt/format.h>

#include "effects/effect_types.hpp"
#include "effects/transition_types.hpp"
#include "param/codecs.hpp"
#include "shots/reel.hpp"

namespace fxreel {
namespace {

SceneTransition default_transition(const TransitionType& type) {
  return {type.name, type.duration, Ease::named(type.ease).value(), type.make(), type.make()};
}

Table transition_table(SceneTransition& transition, std::string& type) {
  Table table;
  table.add("type", type, "Which transition it is.").required();
  if (transition.duration == 0) return table;
  table.add("duration", transition.duration, "How long the two shots overlap.")
      .unit(Unit::seconds)
      .within(0, limits::seconds);
  table.add("ease", transition.ease, "Shapes its progress.");
  transition.behaviour->describe(table);
  return table;
}

const TransitionType* transition_named(const Value& name, Reader& reader) {
  if (name.text() == nullptr) {
    reader.mismatch(name, R"(the name of a transition, or an object with that as its "type")");
    return nullptr;
  }
  if (const TransitionType* type = find_transition_type(*name.text())) return type;
  std::vector<std::string> names;
  for (const TransitionType& type : transition_types()) names.emplace_back(type.name);
  reader.error(name.where, find_effect_type(*name.text()) != nullptr
                               ? fmt::format("the effect {} does not clear the picture; those that do are {}",
                                             summary(name), listed(clearing_effect_names(), "and"))
                               : fmt::format("unknown transition {}{}", summary(name),
                                             suggestion_or_choices(*name.text(), names)));
  return nullptr;
}

}  // namespace

void ShotKeys::describe(Table& table) {
  table
      .add("name", name, "Unique among the scene's shots and layers. `--set NAME.KEY=VALUE` reaches into it.")
      .otherwise("shot#n");
  table
      .add("scene", scene,
           "What it plays: a scene's file, a preset's name, a scene written in place, a video or a picture.")
      .required();
  table.add("from", from, "The output time of that scene at which the shot begins.")
      .unit(Unit::seconds)
      .within(0, limits::seconds);
  table.add("duration", duration, "How long it plays, transitions included.")
      .unit(Unit::seconds)
      .within(0.001, limits::seconds)
      .otherwise("to its scene's end");
  table.add("end", end, "When it ends, in place of a `duration`. At a marker, the cut moves with that.")
      .moment()
      .otherwise("none");
  table
      .add("transition", transition, "The way into it: the name of a transition, or an object with its keys.")
      .otherwise("cut");
  describe_duck(table, duck);
  table.add("variants", variants, "Variants of that scene to apply.").otherwise("none");
  table.add("set", set, "Changes to that scene: `KEY: value`, as for `--set`.").otherwise("none");
}

void describe_shots(Table& table, std::vector<ShotKeys>& shots) {
  table
      .add("shots", shots,
           "Other scenes, played one after another beneath the layers. `duration` defaults to theirs.")
      .otherwise("none");
}

const Value::List& shots_in(const Value& document) {
  static const Value::List none;
  const Value* shots = document.find("shots");
  return shots != nullptr && shots->list() != nullptr ? *shots->list() : none;
}

std::string shot_name(const Value& shot, std::size_t index) {
  return shot.find("name") != nullptr ? shot.text_at("name") : fmt::format("shot#{}", index + 1);
}

SceneTransition read_transition(const Value& written, Vec2 frame_size, Reader& reader) {
  const Value* name = written.find("type");
  const TransitionType* type = transition_named(name != nullptr ? *name : written, reader);
  if (type == nullptr) return {};
  SceneTransition transition = default_transition(*type);
  std::string label;
  Value keys = name != nullptr ? written : Value::Object{{"type", written}};
  keys.where = written.where;
  if (!transition_table(transition, label).read(keys, reader)) return {};
  if (!transition.behaviour->clears(frame_size)) {
    reader.error(
        written.where,
        fmt::format("with these keys, {} leaves part of the outgoing shot in view at its end", type->name));
    return {};
  }
  transition.duration = in_whole_flicks(transition.duration);
  return transition;
}

std::vector<Parameter> transition_parameters(const TransitionType& type) {
  SceneTransition transition = default_transition(type);
  std::string label;
  return transition_table(transition, label).parameters();
}

}  // namespace fxreel
