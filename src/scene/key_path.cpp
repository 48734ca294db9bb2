#include "scene/key_path.hpp"

#include <utility>

#include "base/text.hpp"

namespace fxreel {

KeyPath parse_key_path(std::string_view text) {
  KeyPath path;
  for (const std::string_view part : split(text, '.')) {
    const std::vector<std::string_view> pieces = split(part, '[');
    if (pieces.front().empty()) return {};
    path.emplace_back(std::string(pieces.front()));
    for (const std::string_view piece : std::span(pieces).subspan(1)) {
      const auto index =
          piece.ends_with(']') ? parse_integer(piece.substr(0, piece.size() - 1)) : std::nullopt;
      if (!index || *index < 0) return {};
      path.emplace_back(static_cast<std::size_t>(*index));
    }
  }
  return path;
}

Value* step_from(Value& at, const PathStep& step) {
  const auto* index = std::get_if<std::size_t>(&step);
  if (index == nullptr) return at.find(std::get<std::string>(step));
  return at.list() != nullptr && *index < at.list()->size() ? &(*at.list())[*index] : nullptr;
}

/// Turns a text that stands for an object into that, so that a path can lead into it.
void spell_out(std::string_view key, Value& value) {
  using ShortForm = std::pair<std::string_view, std::string_view>;
  for (const auto& [owner, member] : {ShortForm{"mask", "layer"}, ShortForm{"shader", "file"}}) {
    if (key != owner || value.text() == nullptr) continue;
    const Value text = std::exchange(value, Value::Object{});
    value.where = text.where;
    value.set(member, text);
  }
}

bool assign_at(Value& at, std::span<const PathStep> path, const Value& value) {
  if (path.empty()) {
    at = value;
    return true;
  }
  const auto* key = std::get_if<std::string>(&path.front());
  if (Value* next = step_from(at, path.front())) {
    if (key != nullptr && path.size() > 1) spell_out(*key, *next);
    return assign_at(*next, path.subspan(1), value);
  }
  if (key == nullptr || at.object() == nullptr) return false;
  Value fresh = Value::Object{};
  fresh.where = value.where;
  if (!assign_at(fresh, path.subspan(1), value)) return false;
  at.set(*key, std::move(fresh));
  return true;
}

}  // namespace fxreel
