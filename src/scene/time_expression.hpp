#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/units.hpp"

namespace fxreel {

/// A time written as a sum, such as "drop - 2 beats" or "end - drop + 0.5".
struct TimeExpression {
  using MarkerFinder = std::function<std::optional<Seconds>(std::string_view name)>;

  /// A marker's name may hold signs and spaces; the longest that fits wins.
  static TimeExpression parse(std::string_view text, const MarkerFinder& find_marker);

  Seconds seconds = 0;
  std::optional<double> beats;
  std::optional<Seconds> marker;        // that is added
  std::optional<Seconds> since_marker;  // that is taken away
  bool has_too_many_markers = false;
  std::optional<std::string> unknown_term;
};

}  // namespace fxreel
