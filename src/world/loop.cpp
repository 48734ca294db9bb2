#include "world/loop.hpp"

#include <cmath>

namespace fxreel {

Loop::Place Loop::place_of(OutputTime time) const {
  // In whole parts of a frame, since rounding must not tell one lap from another.
  constexpr std::int64_t parts = 1 << 16;
  const std::int64_t passed = std::llround(time.seconds * fps.per_second() * parts);
  const std::int64_t whole_lap = frames * parts;
  return {passed / whole_lap,
          {static_cast<double>(passed % whole_lap) * duration / static_cast<double>(whole_lap)}};
}

}  // namespace fxreel
