#include "shading/number_input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "param/codecs.hpp"

namespace fxreel {
namespace {

bool is_flag(InputKind kind) { return kind == InputKind::flag || kind == InputKind::event; }

/// Picks one of an input's numbers out of a value, with all its keyframes and drivers.
class NumberPicker {
 public:
  NumberPicker(const ShaderInput& input, std::size_t index, Reader& reader)
      : input_(input), index_(index), reader_(reader) {}

  Value pick(Value value) const {
    if (value.object() == nullptr) return placed(constant_in(value), value);
    if (Value* base = value.find("value")) *base = pick(*base);
    for (Value& end : items_at(value, "range")) end = pick(end);
    for (Value& key : items_at(value, "keys")) {
      if (Value* reached = key.find("value")) *reached = pick(*reached);
      const bool jumps = is_flag(input_.kind) || !input_.choices.empty();
      if (jumps && key.object() != nullptr && key.find("ease") == nullptr)
        key.set("ease", placed("hold", key));
    }
    if (Value* amount = value.find("wiggle"); amount != nullptr && input_.initial.size() > 1) {
      if (amount->list() != nullptr)
        *amount = index_ < amount->list()->size() ? Value((*amount->list())[index_]) : placed(0, value);
      const Value* seed = value.find("seed");
      if (seed == nullptr || seed->number() != nullptr)
        value.set("seed",
                  placed((seed != nullptr ? *seed->number() : 0) + static_cast<double>(index_), value));
    }
    return value;
  }

 private:
  static std::span<Value> items_at(Value& object, std::string_view key) {
    Value* list = object.find(key);
    return list != nullptr && list->list() != nullptr ? std::span(*list->list()) : std::span<Value>();
  }

  static Value placed(Value value, const Value& like) {
    value.where = like.where;
    return value;
  }

  /// Its default, after an error.
  Value constant_in(const Value& value) const {
    std::optional<double> number;
    const std::size_t count = input_.initial.size();
    if (const Value::List* items = value.list()) {
      // A colour may leave out its alpha, and a mouse its buttons.
      const bool is_enough = items->size() == count ||
                             (input_.kind == InputKind::color && items->size() == 3) ||
                             (input_.is_in_points && items->size() == 2);
      if (is_enough)
        number = index_ < items->size()            ? number_in((*items)[index_])
                 : input_.kind == InputKind::color ? 1
                                                   : 0;
    } else if (const auto color = value.text() != nullptr && (count == 3 || count == 4)
                                      ? parse_color(*value.text())
                                      : std::nullopt) {
      number = std::array{color->r, color->g, color->b, color->a}.at(index_);
    } else if (input_.kind != InputKind::color) {
      number = number_in(value);
    }
    if (!number) reader_.mismatch(value, words_for(input_));
    return number.value_or(input_.initial[index_]);
  }

  std::optional<double> number_in(const Value& value) const {
    if (value.flag() != nullptr)
      return is_flag(input_.kind) ? std::optional<double>(*value.flag() ? 1 : 0) : std::nullopt;
    const std::optional<double> number = as_number(value);
    if (input_.choices.empty()) {
      const bool is_whole = number && *number == std::floor(*number);
      return is_whole || input_.kind == InputKind::number || input_.kind == InputKind::color ? number
                                                                                             : std::nullopt;
    }
    for (const ShaderInput::Choice& choice : input_.choices) {
      if (number == choice.number ||
          (!number && value.text() != nullptr && lower_case(*value.text()) == lower_case(choice.label)))
        return choice.number;
    }
    return std::nullopt;
  }

  const ShaderInput& input_;
  std::size_t index_;
  Reader& reader_;
};

}  // namespace

NumberInput::NumberInput(const ShaderInput& input, const Value& written, Reader& reader) : kind_(input.kind) {
  if (kind_ == InputKind::event && written.list() != nullptr) {
    Codec<std::vector<double>>::read(written, event_times_, {.unit = Unit::seconds, .is_moment = true},
                                     reader);
    return;
  }
  for (std::size_t i = 0; i < input.initial.size(); ++i) {
    const Rules rules{.bounds = is_flag(kind_) ? Bounds{0, 1} : input.bounds[i]};
    Codec<Animated<double>>::read(NumberPicker(input, i, reader).pick(written),
                                  numbers_.emplace_back(input.initial[i]), rules, reader);
  }
}

std::vector<double> NumberInput::at(Seconds time, Seconds event_length) const {
  if (numbers_.empty()) {
    constexpr Seconds slack = 1e-6;  // a tick that falls on it must not miss it by rounding
    return {
        std::ranges::any_of(
            event_times_, [&](Seconds at) { return time + slack >= at && time + slack < at + event_length; })
            ? 1.0
            : 0.0};
  }
  std::vector<double> numbers;
  for (const Animated<double>& number : numbers_)
    numbers.push_back(kind_ == InputKind::number || kind_ == InputKind::color ? number.at(time)
                                                                              : std::round(number.at(time)));
  return numbers;
}

void NumberInput::find_keyframes(const std::string& key, KeyframedList& found) {
  for (Animated<double>& number : numbers_) find_keyframes_in(number, key, found);
}

Value written_as(InputKind kind, const std::vector<double>& numbers) {
  Value::List items;
  for (const double number : numbers) items.push_back(is_flag(kind) ? Value(number != 0) : Value(number));
  return items.size() == 1 ? items.front() : Value(items);
}

std::string words_for(const ShaderInput& input) {
  if (input.kind == InputKind::image) return "an image";
  if (input.is_image()) return "a sound";
  if (input.kind == InputKind::color) return "a colour";
  if (input.kind == InputKind::event) return "true, false or a list of times";
  std::vector<std::string> choices;
  for (const ShaderInput::Choice& choice : input.choices)
    choices.push_back(choice.label.empty() ? fmt::format("{}", choice.number)
                                           : fmt::format(R"({} ("{}"))", choice.number, choice.label));
  if (!choices.empty()) return listed(choices);
  const std::size_t count = input.initial.size();
  if (input.kind == InputKind::flag)
    return count == 1 ? "true or false" : fmt::format("a list of {}, each true or false", count);
  const std::string_view noun = input.kind == InputKind::integer ? "whole number" : "number";
  const Bounds bounds = input.bounds.front();
  const bool has_one_range = std::max(-bounds.min, bounds.max) < limits::coordinate &&
                             std::ranges::count(input.bounds, bounds) == std::ssize(input.bounds);
  return (count == 1 ? fmt::format("a {}", noun) : fmt::format("a list of {} {}s", count, noun)) +
         (has_one_range ? fmt::format(" from {:g} to {:g}", bounds.min, bounds.max) : "");
}

}  // namespace fxreel
