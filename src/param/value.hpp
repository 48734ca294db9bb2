#pragma once

#include <concepts>
#include <memory>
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

  // None of these may touch `data_` here, where `Member` is not yet complete.
  Value();
  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  /// From a flag or a number. It is a template so that a pointer cannot become a flag.
  template <class Scalar, class = std::enable_if_t<std::is_arithmetic_v<Scalar>>>
  Value(Scalar scalar) : Value() {
    hold(static_cast<std::conditional_t<std::same_as<Scalar, bool>, bool, double>>(scalar));
  }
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

  /// Puts all its keys and texts in Unicode's composed form, so that the same words are equal.
  void compose();
  /// A text as it was before `compose` changed it, since two files may differ in just that. Else null.
  const std::string* first_spelling() const { return text() != nullptr ? first_spelling_.get() : nullptr; }

  /// Compares content, not places.
  bool operator==(const Value& other) const;

  Location where;

 private:
  void hold(bool flag);
  void hold(double number);

  std::variant<std::monostate, bool, double, std::string, List, Object> data_;
  std::shared_ptr<const std::string> first_spelling_;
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

/// Lays `top` over `base`. Objects merge key by key, unless `top` brings keyframes or another driver; all
/// else is replaced.
void overlay(Value& base, const Value& top);

}  // namespace fxreel
