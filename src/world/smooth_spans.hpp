#pragma once

#include <algorithm>
#include <cmath>

#include "base/units.hpp"

namespace fxreel {

/// Cuts a span of time at the jumps in it, and visits the parts between them in order. `may_jump(from, to)`
/// tells whether one lies in a span.
template <class Test, class Visitor>
void visit_smooth_spans(Seconds from, Seconds to, const Test& may_jump, const Visitor& visit) {
  constexpr int most_jumps = 8;  // in a step; beyond that nothing has a way to speak of
  constexpr Seconds instant = 1e-7;
  for (int jumps = 0; jumps < most_jumps && from < to; ++jumps) {
    if (!may_jump(from, to)) return visit(from, to);
    Seconds early = from;
    Seconds late = to;
    while (late - early > std::max(instant, std::abs(late) * 1e-15)) {
      const Seconds middle = (early + late) / 2;
      (may_jump(from, middle) ? late : early) = middle;
    }
    if (early > from) visit(from, early);
    from = late + instant;
  }
}

}  // namespace fxreel
