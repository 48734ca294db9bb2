#include "scene/time_expression.hpp"

#include <initializer_list>

#include "base/text.hpp"

namespace fxreel {
namespace {

/// The number before one of some units, in either case.
std::optional<double> amount_in(std::string_view term, std::initializer_list<std::string_view> units) {
  const std::string lower = lower_case(term);
  for (const std::string_view unit : units) {
    const auto amount = lower.ends_with(unit)
                            ? parse_number(trimmed(term.substr(0, term.size() - unit.size())))
                            : std::nullopt;
    if (amount) return amount;
  }
  return std::nullopt;
}

bool add_term(std::string_view term, double sign, const TimeExpression::MarkerFinder& find_marker,
              TimeExpression& sum) {
  if (const std::optional<Seconds> marker = find_marker(term)) {
    std::optional<Seconds>& slot = sign > 0 ? sum.marker : sum.since_marker;
    sum.has_too_many_markers = sum.has_too_many_markers || slot;
    slot = marker;
  } else if (const auto beats = amount_in(term, {"beats", "beat", "b"})) {
    sum.beats = sum.beats.value_or(0) + sign * *beats;
  } else if (const auto seconds = amount_in(term, {"s", ""})) {
    sum.seconds += sign * *seconds;
  } else {
    return false;
  }
  return true;
}

}  // namespace

TimeExpression TimeExpression::parse(std::string_view text, const MarkerFinder& find_marker) {
  constexpr std::size_t longest = 1000;  // bytes, since every cut is tried
  TimeExpression sum;
  if (text.size() > longest) return {.unknown_term = "..."};
  for (double sign = 1;;) {
    std::size_t end = text.size();
    while (!add_term(trimmed(text.substr(0, end)), sign, find_marker, sum)) {
      const std::size_t earlier = end > 0 ? text.find_last_of("+-", end - 1) : std::string_view::npos;
      if (earlier == std::string_view::npos)
        return {.unknown_term = std::string(trimmed(text.substr(0, end)))};
      end = earlier;
    }
    if (end == text.size()) return sum;
    sign = text[end] == '+' ? 1 : -1;
    text.remove_prefix(end + 1);
  }
}

}  // namespace fxreel
