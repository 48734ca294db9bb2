#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/units.hpp"
#include "param/reader.hpp"
#include "param/shape.hpp"

namespace fxreel {

/// How one C++ type is written in a document. A specialisation has four static functions:
///
///   bool accepts(const Value&)                          is it meant as this type, of several allowed?
///   void read(const Value&, T&, const Rules&, Reader&)  reports errors, and then leaves T usable
///   Value write(const T&, Seconds time)                 its value at that time
///   Shape shape(const Rules&)
///
/// One that may hold keyframes has a fifth, `void find_keyframes(T&, const std::string& key,
/// KeyframedList&)`.
///
/// State hashes are made from `write`, so what it gives for a released type must not change.
template <class T>
struct Codec;

struct Timeline;
struct Wiggle;

/// A parameter that has keyframes or wiggles, whatever its type. It points into the object that it was found
/// in.
struct Keyframed {
  std::string key;               // such as "attractors[0].position"
  Timeline* timeline = nullptr;  // null for a wiggle
  std::function<Value(Seconds)> at;
  Wiggle* wiggle = nullptr;
};

using KeyframedList = std::vector<Keyframed>;

template <class T>
void find_keyframes_in(T& member, const std::string& key, KeyframedList& found) {
  if constexpr (requires { Codec<T>::find_keyframes(member, key, found); })
    Codec<T>::find_keyframes(member, key, found);
}

/// A member of any type, seen through its codec.
class Slot {
 public:
  virtual ~Slot() = default;
  virtual void read(const Value& value, const Rules& rules, Reader& reader) = 0;
  virtual Value write(Seconds time) const = 0;
  virtual Shape shape(const Rules& rules) const = 0;
  virtual void find_keyframes(const std::string& key, KeyframedList& found) = 0;
};

template <class T>
class SlotOf final : public Slot {
 public:
  explicit SlotOf(T& member) : member_(member) {}
  void read(const Value& value, const Rules& rules, Reader& reader) override {
    Codec<T>::read(value, member_, rules, reader);
  }
  Value write(Seconds time) const override { return Codec<T>::write(member_, time); }
  Shape shape(const Rules& rules) const override { return Codec<T>::shape(rules); }
  void find_keyframes(const std::string& key, KeyframedList& found) override {
    find_keyframes_in(member_, key, found);
  }

 private:
  T& member_;
};

/// One parameter's declaration. The setters chain.
class Field {
 public:
  Field(std::string_view key, std::string_view sentence, std::unique_ptr<Slot> slot);

  Field& unit(Unit unit);
  Field& within(double min, double max);
  /// A length in points, from 0 to the limit.
  Field& length() { return unit(Unit::points).within(0, limits::coordinate); }
  /// A time on a clock, which a marker may name.
  Field& moment();
  Field& items(ItemCount count);
  Field& shorthand(Shorthand meaning);
  Field& required();
  /// Names a default that no value can express.
  Field& otherwise(std::string_view words);
  /// For a key that labels or organises, and that the simulation never sees.
  Field& unhashed();

 private:
  friend class Table;

  std::string_view key_;
  std::string_view sentence_;
  std::string_view default_words_;
  std::unique_ptr<Slot> slot_;
  Rules rules_;
  bool required_ = false;
  bool hashed_ = true;
};

/// The parameters of one object, as its `describe` function declares them. Reading, validation,
/// overrides, hashes, the schema and the reference all walk this, so each is written down once.
class Table {
 public:
  /// The texts must outlive the table, as literals do.
  template <class T>
  Field& add(std::string_view key, T& member, std::string_view sentence) {
    return add_slot(key, sentence, std::make_unique<SlotOf<T>>(member));
  }

  /// For keys whose meaning depends on others: this follows the reading of all, and gets them as written.
  using Sequel = std::function<void(const Value& object, Reader& reader)>;
  void then(Sequel sequel) { sequels_.push_back(std::move(sequel)); }

  std::vector<std::string> keys() const;
  /// Fills the members, and tells whether that went without error.
  bool read(const Value& object, Reader& reader);
  /// The members' present values count as the defaults.
  std::vector<Parameter> parameters() const;
  /// The values at a time, sorted by key, without those equal in `defaults`, a table of the same type.
  Value changes_from(const Table& defaults, Seconds time) const;
  /// Those at any depth whose keyframes run on the clock.
  KeyframedList keyframed() const;
  void find_keyframes(const std::string& prefix, KeyframedList& found) const;

 private:
  Field& add_slot(std::string_view key, std::string_view sentence, std::unique_ptr<Slot> slot);

  std::vector<Field> fields_;
  std::vector<Sequel> sequels_;
};

template <class T>
concept Described = requires(T& object, Table& table) {
  object.describe(table);
};

template <Described T>
Table table_of(T& object) {
  Table table;
  object.describe(table);
  return table;
}

}  // namespace fxreel
