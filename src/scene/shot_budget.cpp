#include "scene/shot_budget.hpp"

#include <fmt/core.h>

#include "scene/shot_keys.hpp"

namespace fxreel {
namespace {

constexpr std::size_t deepest_shot = 8;             // LIMIT
constexpr std::size_t values_in_shots = 2'000'000;  // LIMIT: numbers, texts, lists and objects

[[noreturn]] void refuse_shot(const Location& where, std::string message) {
  Diagnostics diagnostics;
  diagnostics.error(where, "", std::move(message));
  throw InvalidInput(diagnostics);
}

}  // namespace

void ShotBudget::add_shot(const Location& where, std::size_t depth) {
  if (depth >= deepest_shot)
    refuse_shot(where, fmt::format("shots are nested more than {} deep, which is the limit", deepest_shot));
  if (++shots_ > most_shots)
    refuse_shot(
        where, fmt::format("the scene has more than {} shots at all depths, which is the limit", most_shots));
}

void ShotBudget::add_scene(const Value& scene, const Location& where) {
  count(scene, false);
  const auto check = [&where](std::size_t total, std::size_t limit, std::string_view what) {
    if (total > limit)
      refuse_shot(where,
                  fmt::format("this brings the shots to {} {}, and the limit is {}", total, what, limit));
  };
  check(layers_, limits::layers, "layers");
  check(values_, values_in_shots, "values");
}

void ShotBudget::count(const Value& value, bool is_layer_list) {
  ++values_;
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
