#include "param/value.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/spelling.hpp"

namespace fxreel {
namespace {

template <class Members>
auto* find_in(Members* members, std::string_view key) {
  decltype(&members->front().value) found = nullptr;
  if (members == nullptr) return found;
  for (auto& member : *members) {
    if (member.key == key) return &member.value;
  }
  return found;
}

}  // namespace

Value::Value() = default;
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

Value::Value(std::string text) : data_(std::move(text)) {}
Value::Value(std::string_view text) : data_(std::string(text)) {}
Value::Value(const char* text) : data_(std::string(text)) {}
Value::Value(List items) : data_(std::move(items)) {}
Value::Value(Object members) : data_(std::move(members)) {}

void Value::hold(bool flag) { data_ = flag; }
void Value::hold(double number) { data_ = number; }

const Value* Value::find(std::string_view key) const { return find_in(object(), key); }
Value* Value::find(std::string_view key) { return find_in(object(), key); }

std::string Value::text_at(std::string_view key) const {
  const Value* value = find(key);
  return value != nullptr && value->text() != nullptr ? *value->text() : "";
}

Value& Value::set(std::string_view key, Value value) {
  if (Value* present = find(key)) return *present = std::move(value);
  Object& members = object() != nullptr ? *object() : data_.emplace<Object>();
  Location key_place = value.where;
  return members.emplace_back(std::string(key), std::move(value), std::move(key_place)).value;
}

void Value::erase(std::string_view key) {
  if (Object* members = object())
    std::erase_if(*members, [&](const Member& member) { return member.key == key; });
}

void Value::compose() {
  if (auto* words = std::get_if<std::string>(&data_)) {
    if (std::string normal = composed(*words); normal != *words)
      first_spelling_ = std::make_shared<const std::string>(std::exchange(*words, std::move(normal)));
  } else if (List* items = list()) {
    for (Value& item : *items) item.compose();
  } else if (Object* members = object()) {
    for (Member& member : *members) {
      member.key = composed(member.key);
      member.value.compose();
    }
  }
}

bool Value::operator==(const Value& other) const { return data_ == other.data_; }

std::string summary(const Value& value) {
  if (const bool* flag = value.flag()) return *flag ? "true" : "false";
  if (const double* number = value.number()) return fmt::format("{}", *number);
  if (const std::string* text = value.text()) {
    constexpr std::size_t longest = 80;
    return text->size() <= longest ? fmt::format("\"{}\"", *text) : "a long text";
  }
  if (const Value::List* items = value.list()) return fmt::format("a list of {}", items->size());
  return value.is_null() ? "null" : "an object";
}

void overlay(Value& base, const Value& top) {
  const auto newly = [&](std::string_view key) {
    return top.find(key) != nullptr && base.find(key) == nullptr;
  };
  const bool drives_anew = newly("wiggle") || (newly("sound") && top.find("range") != nullptr);
  if (base.object() == nullptr || top.object() == nullptr || top.find("keys") != nullptr || drives_anew) {
    base = top;
    return;
  }
  base.where = top.where;
  for (const Member& member : *top.object()) {
    if (Value* present = base.find(member.key)) {
      overlay(*present, member.value);
    } else {
      base.object()->push_back(member);
    }
  }
}

}  // namespace fxreel
