#include "param/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"

namespace fxreel {

Field::Field(std::string_view key, std::string_view sentence, std::unique_ptr<Slot> slot)
    : key_(key), sentence_(sentence), slot_(std::move(slot)) {}

Field& Field::unit(Unit unit) {
  rules_.unit = unit;
  return *this;
}

Field& Field::within(double min, double max) {
  rules_.bounds = {min, max};
  return *this;
}

Field& Field::moment() {
  rules_.is_moment = true;
  return unit(Unit::seconds).within(-limits::seconds, limits::seconds);
}

Field& Field::items(ItemCount count) {
  rules_.items = count;
  return *this;
}

Field& Field::shorthand(Shorthand meaning) {
  rules_.shorthand = meaning;
  return *this;
}

Field& Field::required() {
  required_ = true;
  return *this;
}

Field& Field::otherwise(std::string_view words) {
  default_words_ = words;
  return *this;
}

Field& Field::unhashed() {
  hashed_ = false;
  return *this;
}

Field& Table::add_slot(std::string_view key, std::string_view sentence, std::unique_ptr<Slot> slot) {
  return fields_.emplace_back(key, sentence, std::move(slot));
}

std::vector<std::string> Table::keys() const {
  std::vector<std::string> keys;
  keys.reserve(fields_.size());
  for (const Field& field : fields_) keys.emplace_back(field.key_);
  return keys;
}

namespace {

/// Ours for another program's word, or else for a slip; failing both, all the keys if they are few.
std::string hint_for_key(std::string_view typed, const std::vector<std::string>& keys) {
  using Words = std::pair<std::string_view, std::string_view>;
  constexpr std::array ours_for_theirs{Words{"volume", "gain"}, Words{"alpha", "opacity"},
                                       Words{"src", "file"}, Words{"font_size", "size"}};
  for (const auto& [theirs, ours] : ours_for_theirs) {
    if (typed == theirs && std::ranges::find(keys, ours) != keys.end()) return suggestion(ours, keys);
  }
  constexpr std::size_t most_listed = 12;
  return keys.size() <= most_listed ? suggestion_or_choices(typed, keys) : suggestion(typed, keys);
}

}  // namespace

bool Table::read(const Value& object, Reader& reader) {
  if (object.object() == nullptr) {
    reader.mismatch(object, "an object");
    return false;
  }
  const std::size_t errors_before = reader.error_count();
  for (const Member& member : *object.object()) {
    const Reader::Step step(reader, member.key);
    const auto field = std::ranges::find(fields_, member.key, &Field::key_);
    if (field != fields_.end()) {
      field->slot_->read(member.value, field->rules_, reader);
    } else {
      reader.error(member.where, "unknown key" + hint_for_key(member.key, keys()));
    }
  }
  for (const Field& field : fields_) {
    if (field.required_ && object.find(field.key_) == nullptr) {
      reader.error(object.where, fmt::format("the key \"{}\" is missing", field.key_));
    }
  }
  for (const Sequel& sequel : sequels_) sequel(object, reader);
  return reader.error_count() == errors_before;
}

std::vector<Parameter> Table::parameters() const {
  std::vector<Parameter> parameters;
  for (const Field& field : fields_) {
    const bool has_default = !field.required_ && field.default_words_.empty();
    parameters.push_back({std::string(field.key_), std::string(field.sentence_), field.rules_,
                          field.slot_->shape(field.rules_), field.required_,
                          has_default ? field.slot_->write(0) : Value(), std::string(field.default_words_)});
  }
  return parameters;
}

KeyframedList Table::keyframed() const {
  KeyframedList found;
  find_keyframes("", found);
  return found;
}

void Table::find_keyframes(const std::string& prefix, KeyframedList& found) const {
  for (const Field& field : fields_) field.slot_->find_keyframes(prefix + std::string(field.key_), found);
}

Value Table::changes_from(const Table& defaults, Seconds time) const {
  Value::Object changes;
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    if (!fields_[i].hashed_) continue;
    Value value = fields_[i].slot_->write(time);
    if (value != defaults.fields_.at(i).slot_->write(time)) {
      changes.emplace_back(std::string(fields_[i].key_), std::move(value));
    }
  }
  std::ranges::sort(changes, {}, &Member::key);
  return changes;
}

}  // namespace fxreel
