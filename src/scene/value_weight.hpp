#pragma once

#include <cstddef>

#include "param/value.hpp"

namespace fxreel {

/// How many values a text counts as towards a limit, besides the one that holds it.
constexpr std::size_t weight_of_text(std::string_view text) { return text.size() / sizeof(Value); }

/// What a copy costs: its numbers, texts, lists and objects, with a long text counted as several.
std::size_t weight_of(const Value& value);

}  // namespace fxreel
