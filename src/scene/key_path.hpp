#pragma once

#include <span>
#include <string>
#include <variant>
#include <vector>

#include "param/value.hpp"

namespace fxreel {

/// A member's key or an item's index.
using PathStep = std::variant<std::string, std::size_t>;
using KeyPath = std::vector<PathStep>;

/// "effects[0].amplitude". Empty if it is malformed.
KeyPath parse_key_path(std::string_view text);

/// Null if the step leads nowhere.
Value* step_from(Value& at, const PathStep& step);

/// Makes the objects on the way, but never a list's items. False, with nothing changed, if the path leads
/// nowhere.
bool assign_at(Value& at, std::span<const PathStep> path, const Value& value);

}  // namespace fxreel
