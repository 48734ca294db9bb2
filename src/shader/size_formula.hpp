#pragma once

#include <map>
#include <string>

namespace fxreel {

/// The side of an ISF buffer, such as "floor($WIDTH / 2.0)".
struct SizeFormula {
  /// The variables' names have no `$`. Throws an input `Failure` whose message is the bare reason.
  double evaluate(std::map<std::string, double> variables) const;

  std::string text;
};

}  // namespace fxreel
