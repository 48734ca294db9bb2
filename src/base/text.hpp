#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fxreel {

/// ASCII only, so that no locale can change it.
std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string replace_all(std::string text, std::string_view pattern, std::string_view replacement);

/// The whole text as a finite number with a decimal point, whatever the locale.
std::optional<double> parse_number(std::string_view text);
std::optional<std::int64_t> parse_integer(std::string_view text);

/// "a, b or c".
std::string listed(std::span<const std::string> words, std::string_view last_joint = "or");
/// "1 frame", "2 frames".
std::string counted(std::size_t count, std::string_view noun);
/// `; did you mean "rate"?`, or nothing when no candidate is near.
std::string suggestion(std::string_view typed, std::span<const std::string> candidates);
/// The suggestion, or else "; choose a, b or c".
std::string suggestion_or_choices(std::string_view typed, std::span<const std::string> candidates);

}  // namespace fxreel
