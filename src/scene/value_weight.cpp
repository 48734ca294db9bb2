#include "scene/value_weight.hpp"

namespace fxreel {

std::size_t weight_of(const Value& value) {
  std::size_t weight = 1;
  if (const std::string* text = value.text()) weight += weight_of_text(*text);
  if (const Value::List* items = value.list()) {
    for (const Value& item : *items) weight += weight_of(item);
  }
  if (const Value::Object* members = value.object()) {
    for (const Member& member : *members) weight += weight_of_text(member.key) + weight_of(member.value);
  }
  return weight;
}

}  // namespace fxreel
