#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "param/table.hpp"
#include "world/shot.hpp"

namespace fxreel {

struct TransitionType;

/// One item of a scene's `shots`.
struct ShotKeys {
  std::string name;
  Value scene;
  Seconds from = 0;
  std::optional<Seconds> duration;
  std::optional<Seconds> end;
  Value transition;
  std::vector<std::string> variants;
  std::map<std::string, Value> set;
  std::optional<Duck> duck;

  void describe(Table& table);
};

void describe_shots(Table& table, std::vector<ShotKeys>& shots);

/// The items of a document's `shots`; none if that is no list.
const Value::List& shots_in(const Value& document);
/// Without a name of its own, the first is `shot#1`.
std::string shot_name(const Value& shot, std::size_t index);

/// From a type's name or an object. After an error it is a cut.
SceneTransition read_transition(const Value& written, Vec2 frame_size, Reader& reader);
std::vector<Parameter> transition_parameters(const TransitionType& type);

}  // namespace fxreel
