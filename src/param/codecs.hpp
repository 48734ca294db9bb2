#pragma once

#include <map>
#include <optional>
#include <variant>
#include <vector>

#include "base/names.hpp"
#include "param/basic_codecs.hpp"

// The codecs that compose others: enums, records, optionals, lists, maps and alternatives.

namespace fxreel {

template <NamedEnum Enum>
struct Codec<Enum> {
  static bool accepts(const Value& value) { return value.text() != nullptr && !as_number(value); }
  static void read(const Value& value, Enum& out, const Rules&, Reader& reader) {
    if (const auto index = reader.choice(value, all_names<Enum>())) out = static_cast<Enum>(*index);
  }
  static Value write(Enum in, Seconds) { return name_of(in); }
  static Shape shape(const Rules&) { return Shape::choice(all_names<Enum>()); }
};

/// A struct with a `describe` function, and perhaps `void check(Findings&) const`.
template <Described Record>
struct RecordCodec {
  static bool accepts(const Value& value) { return value.object() != nullptr; }
  static void read(const Value& value, Record& out, const Rules&, Reader& reader) {
    if (!table_of(out).read(value, reader)) return;
    if constexpr (requires(Findings findings) { out.check(findings); }) {
      Findings findings(reader, value);
      out.check(findings);
    }
  }
  static void find_keyframes(Record& in, const std::string& key, KeyframedList& found) {
    table_of(in).find_keyframes(key + ".", found);
  }
  static Value write(Record in, Seconds time) {
    Record defaults;
    return table_of(in).changes_from(table_of(defaults), time);
  }
  static Shape shape(const Rules&) {
    Record defaults;
    Shape shape = Shape::of(Shape::Kind::record, "an object");
    shape.parameters = table_of(defaults).parameters();
    return shape;
  }
};

template <Described Record>
struct Codec<Record> : RecordCodec<Record> {};

template <class T>
struct Codec<std::optional<T>> {
  static bool accepts(const Value& value) { return Codec<T>::accepts(value); }
  static void read(const Value& value, std::optional<T>& out, const Rules& rules, Reader& reader) {
    Codec<T>::read(value, out.emplace(), rules, reader);
  }
  static void find_keyframes(std::optional<T>& in, const std::string& key, KeyframedList& found) {
    if (in) find_keyframes_in(*in, key, found);
  }
  static Value write(const std::optional<T>& in, Seconds time) {
    return in ? Codec<T>::write(*in, time) : Value();
  }
  static Shape shape(const Rules& rules) { return Codec<T>::shape(rules); }
};

template <class T>
struct Codec<std::vector<T>> {
  static bool accepts(const Value& value) { return value.list() != nullptr; }
  static void read(const Value& value, std::vector<T>& out, const Rules& rules, Reader& reader) {
    const Value::List* items = reader.list(value, rules.items);
    if (items == nullptr) return;
    out.assign(items->size(), T{});
    for (std::size_t i = 0; i < items->size(); ++i) {
      const Reader::Step step(reader, i);
      Codec<T>::read((*items)[i], out[i], rules.for_items(), reader);
    }
  }
  static void find_keyframes(std::vector<T>& in, const std::string& key, KeyframedList& found) {
    for (std::size_t i = 0; i < in.size(); ++i)
      find_keyframes_in(in[i], key + "[" + std::to_string(i) + "]", found);
  }
  static Value write(const std::vector<T>& in, Seconds time) {
    Value::List items;
    for (const T& item : in) items.push_back(Codec<T>::write(item, time));
    return items;
  }
  static Shape shape(const Rules& rules) {
    const Shape item = Codec<T>::shape(rules.for_items());
    return Shape::list(item, rules.items, "a list, each " + item.words);
  }
};

template <class T>
struct Codec<std::map<std::string, T>> {
  static bool accepts(const Value& value) { return value.object() != nullptr; }
  static void read(const Value& value, std::map<std::string, T>& out, const Rules& rules, Reader& reader) {
    if (value.object() == nullptr) return reader.mismatch(value, "an object");
    for (const Member& member : *value.object()) {
      const Reader::Step step(reader, member.key);
      Codec<T>::read(member.value, out[member.key], rules, reader);
    }
  }
  static Value write(const std::map<std::string, T>& in, Seconds time) {
    Value::Object members;
    for (const auto& [key, item] : in) members.emplace_back(key, Codec<T>::write(item, time));
    return members;
  }
  static Shape shape(const Rules& rules) {
    Shape shape = Shape::of(Shape::Kind::map, "an object of named values");
    shape.parts.push_back(Codec<T>::shape(rules));
    return shape;
  }
};

/// The first alternative that accepts the value reads it.
template <class... Options>
struct Codec<std::variant<Options...>> {
  using Variant = std::variant<Options...>;

  static bool accepts(const Value& value) { return (Codec<Options>::accepts(value) || ...); }
  static void read(const Value& value, Variant& out, const Rules& rules, Reader& reader) {
    if (!(read_as<Options>(value, out, rules, reader) || ...)) reader.mismatch(value, shape(rules).words);
  }
  static void find_keyframes(Variant& in, const std::string& key, KeyframedList& found) {
    std::visit([&](auto& option) { find_keyframes_in(option, key, found); }, in);
  }
  static Value write(const Variant& in, Seconds time) {
    return std::visit([&]<class T>(const T& option) { return Codec<T>::write(option, time); }, in);
  }
  static Shape shape(const Rules& rules) { return Shape::either({Codec<Options>::shape(rules)...}); }

 private:
  template <class T>
  static bool read_as(const Value& value, Variant& out, const Rules& rules, Reader& reader) {
    if (!Codec<T>::accepts(value)) return false;
    Codec<T>::read(value, out.template emplace<T>(), rules, reader);
    return true;
  }
};

}  // namespace fxreel
