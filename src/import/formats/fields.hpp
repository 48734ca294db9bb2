#pragma once

#include <span>
#include <string>

#include "base/geometry.hpp"
#include "param/rules.hpp"
#include "param/value.hpp"

// What all importers need to take values from another tool's document and put them in ours.

namespace fxreel {

/// Ends an import by throwing `InvalidInput`.
[[noreturn]] void refuse_at(const Location& where, std::string message);

/// These refuse a value of the wrong kind or out of bounds. A number may be written as a text.
double number_at(const Value& object, std::string_view key, double fallback = 0, Bounds bounds = {});
Vec2 vector_at(const Value& object, std::string_view x_key, std::string_view y_key, Vec2 fallback = {});
bool flag_at(const Value& object, std::string_view key, bool fallback = false);
/// One of a few choices, in lower case. Empty if there is none.
std::string word_at(const Value& object, std::string_view key);
/// Empty if there is no such list.
std::span<const Value> list_at(const Value& object, std::string_view key);

/// To seven digits, which takes off the noise of a 32-bit float: 0.19740000367 is 0.1974.
double without_noise(double number);
Value written(Vec2 vector);
/// Gives a place to each part that has none.
Value located(Value value, const Location& where);

}  // namespace fxreel
