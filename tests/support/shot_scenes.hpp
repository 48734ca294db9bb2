#pragma once

#include <fmt/format.h>

#include "support/scenes.hpp"

namespace fxreel::test {

/// 80 by 40 pixels at 10 frames a second.
inline std::string sequence_of(std::string_view shots, std::string_view more = "") {
  return fmt::format(R"({{"canvas": [80, 40], "fps": 10, "shots": [{}], {}}})", shots, more);
}

/// A shot of one colour that lasts 2 s.
inline std::string flat_shot(std::string_view color, std::string_view more = "") {
  return fmt::format(R"({{"scene": {{"background": "{}", "duration": 2}}, {}}})", color, more);
}

}  // namespace fxreel::test
