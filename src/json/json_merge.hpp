#pragma once

#include <optional>
#include <vector>

#include "param/value.hpp"

namespace fxreel {

/// A value that both sides have changed, each in its own way.
struct Conflict {
  Value::List path;             // keys and indexes, in the merged value
  std::optional<Value> theirs;  // nothing if they took it away
};

/// Both sides' changes to a base. In a conflict the result has ours, or theirs if we took it away.
Value merged(const Value& base, const Value& ours, const Value& theirs, std::vector<Conflict>& conflicts);

}  // namespace fxreel
