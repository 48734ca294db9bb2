#include "import/formats/fields.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "param/reader.hpp"

namespace fxreel {

void refuse_at(const Location& where, std::string message) {
  Diagnostics diagnostics;
  diagnostics.error(where, "", std::move(message));
  throw InvalidInput(diagnostics);
}

double number_at(const Value& object, std::string_view key, double fallback, Bounds bounds) {
  const Value* value = object.find(key);
  if (value == nullptr || value->is_null()) return fallback;
  Diagnostics diagnostics;
  Reader reader(diagnostics);
  const Reader::Step step(reader, key);
  const std::optional<double> number = reader.number(*value, bounds);
  diagnostics.throw_if_failed();
  return *number;
}

Vec2 vector_at(const Value& object, std::string_view x_key, std::string_view y_key, Vec2 fallback) {
  return {number_at(object, x_key, fallback.x), number_at(object, y_key, fallback.y)};
}

std::string word_at(const Value& object, std::string_view key) {
  return lower_case(trimmed(object.text_at(key)));
}

bool flag_at(const Value& object, std::string_view key, bool fallback) {
  if (const Value* value = object.find(key); value != nullptr && value->flag() != nullptr)
    return *value->flag();
  const std::string word = word_at(object, key);
  return word == "true" || (word != "false" && number_at(object, key, fallback ? 1 : 0) != 0);
}

std::span<const Value> list_at(const Value& object, std::string_view key) {
  const Value* value = object.find(key);
  if (value == nullptr || value->is_null()) return {};
  if (value->list() == nullptr)
    refuse_at(value->where, fmt::format("{}: expected a list, found {}", key, summary(*value)));
  return *value->list();
}

double without_noise(double number) {
  return parse_number(fmt::format("{:.7g}", number)).value_or(number) + 0.0;
}

Value written(Vec2 vector) { return Value::List{without_noise(vector.x), without_noise(vector.y)}; }

Value located(Value value, const Location& where) {
  if (!value.where.source) value.where = where;
  if (Value::List* items = value.list()) {
    for (Value& item : *items) item = located(std::move(item), value.where);
  }
  if (Value::Object* members = value.object()) {
    for (Member& member : *members) {
      member.value = located(std::move(member.value), value.where);
      if (!member.where.source) member.where = member.value.where;
    }
  }
  return value;
}

}  // namespace fxreel
