#pragma once

#include <optional>
#include <vector>

#include "param/value.hpp"

namespace fxreel {

/// For each item of a list after a change: its place before, unless it is new. An item is known by being the
/// same, then by what it has kept, and last by its place.
std::vector<std::optional<std::size_t>> earlier_places(const Value::List& before, const Value::List& after);

/// Equal but for the order of keys.
bool is_same_json(const Value& a, const Value& b);

}  // namespace fxreel
