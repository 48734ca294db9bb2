#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/diagnostics.hpp"

namespace fxreel::libgdx {

/// A line that is not blank, without the space around it.
struct Line {
  /// What stands before and after its first colon.
  std::optional<std::pair<std::string, std::string>> entry() const;

  std::string text;
  Location where;
  bool follows_blank = false;
};

/// With any line endings, and with or without a byte order mark. Throws `InvalidInput`.
std::vector<Line> lines_of(std::string_view bytes, const std::shared_ptr<const Source>& source);

}  // namespace fxreel::libgdx
