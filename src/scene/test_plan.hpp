#pragma once

#include "param/table.hpp"

namespace fxreel {

/// A scene's `test` block.
struct TestPlan {
  std::vector<Seconds> times;

  void describe(Table& table);
};

}  // namespace fxreel
