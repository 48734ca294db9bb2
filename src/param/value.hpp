#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/diagnostics.hpp"

namespace fxreel {

struct Member;

/// A node of a document: JSON's data model, with the place in the source that it came from.
/// Readers and importers make one, presets and overrides edit it, and a `Reader` binds it to types.
class Value {
 public:
  using List = std::vector<Value>;
  using Object = std::vector<Member>;  // in the order written

  Value() = default;
  template <std::same_as<bool> Bool>  // a template, so that a pointer cannot convert
  Value(Bool flag) : data_(flag) {}
  template <class Number>
  requires(std::is_arithmetic_v<Number> && !std::same_as<Number, bool>) Value(Number number)
      : data_(static_cast<double>(number)) {}
  Value(std::string text);
  Value(std::string_view text);
  Value(const char* text);
  Value(List items);
  Value(Object members);

  bool is_null() const { return data_.index() == 0; }
  /// Each of these is null if the value is of another kind.
  const bool* flag() const { return std::get_if<bool>(&data_); }
  const double* number() const { return std::get_if<double>(&data_); }
  const std::string* text() const { return std::get_if<std::string>(&data_); }
  const List* list() const { return std::get_if<List>(&data_); }
  List* list() { return std::get_if<List>(&data_); }
  const Object* object() const { return std::get_if<Object>(&data_); }
  Object* object() { return std::get_if<Object>(&data_); }

  /// Null if there is no such key, or this is no object.
  const Value* find(std::string_view key) const;
  Value* find(std::string_view key);
  /// The text at a key, or "".
  std::string text_at(std::string_view key) const;
  /// Replaces or appends a member. A value that is no object becomes one.
  Value& set(std::string_view key, Value value);
  void erase(std::string_view key);

  /// Compares content, not places.
  bool operator==(const Value& other) const;

  Location where;

 private:
  std::variant<std::monostate, bool, double, std::string, List, Object> data_;
};

struct Member {
  Member(std::string member_key, Value member_value, Location key_place = {})
      : key(std::move(member_key)), value(std::move(member_value)), where(std::move(key_place)) {}
  bool operator==(const Member& other) const { return key == other.key && value == other.value; }

  std::string key;
  Value value;
  Location where;  // of the key
};

/// A short form for messages: `12`, `"red"`, `a list of 3`.
std::string summary(const Value& value);

/// Lays `top` over `base`. Objects merge key by key, unless keyframed; all else is replaced.
void overlay(Value& base, const Value& top);

}  // namespace fxreel
