#pragma once

#include <optional>
#include <string>

#include "base/units.hpp"

namespace fxreel {

class Table;

/// Lowers one sound while another is heard. Its times are output time.
struct Duck {
  std::string by;
  double gain = 0.25;
  Seconds attack = 0.1;
  Seconds hold = 0.2;
  Seconds release = 0.3;
  double threshold = -50;  // dBFS

  void describe(Table& table);
};

/// Declares a `duck` key.
void describe_duck(Table& table, std::optional<Duck>& duck);

}  // namespace fxreel
