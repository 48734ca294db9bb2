#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"

namespace fxreel {

/// An enum gets its words from a function beside it, which lists them in the enumerators' order:
///   constexpr std::string_view names_of(Fit) { return "expand contain cover"; }
template <class Enum>
concept NamedEnum = requires(Enum value) {
  names_of(value);
};

template <NamedEnum Enum>
std::vector<std::string> all_names() {
  const std::vector<std::string_view> words = split(names_of(Enum{}), ' ');
  return {words.begin(), words.end()};
}

template <NamedEnum Enum>
std::string name_of(Enum value) {
  return all_names<Enum>().at(static_cast<std::size_t>(value));
}

/// In either case.
template <NamedEnum Enum>
std::optional<Enum> from_name(std::string_view name) {
  const std::vector<std::string> names = all_names<Enum>();
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == lower_case(trimmed(name))) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

}  // namespace fxreel
