#include "scene/shot_budget.hpp"

#include <fmt/format.h>

#include "base/limits.hpp"
#include "import/formats/fields.hpp"
#include "scene/value_weight.hpp"

namespace fxreel {

void ShotBudget::add_shot(const Location& where, std::size_t depth) {
  if (depth >= limits::shot_depth)
    refuse_at(where,
              fmt::format("shots are nested more than {} deep, which is the limit", limits::shot_depth));
  if (++shots_ > limits::shots)
    refuse_at(where, fmt::format("the scene has more than {} shots at all depths, which is the limit",
                                 limits::shots));
}

void ShotBudget::add_scene(const Value& scene, const Location& where) {
  count(scene, false);
  const auto check = [&where](std::size_t total, std::size_t limit, std::string_view what) {
    if (total > limit)
      refuse_at(where,
                fmt::format("this brings the shots to {} {}, and the limit is {}", total, what, limit));
  };
  check(layers_, limits::layers, "layers");
  check(values_, limits::values_in_shots, "values");
}

void ShotBudget::count(const Value& value, bool is_layer_list) {
  ++values_;
  if (const std::string* text = value.text()) values_ += weight_of_text(*text);
  if (const Value::List* items = value.list()) {
    if (is_layer_list) layers_ += items->size();
    for (const Value& item : *items) count(item, false);
  }
  if (value.object() == nullptr) return;
  for (const Member& member : *value.object()) {
    // A scene that is written in place is counted when it is played.
    if (member.key != "scene") count(member.value, member.key == "layers" || member.key == "children");
  }
}

}  // namespace fxreel
