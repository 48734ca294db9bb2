#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/color.hpp"
#include "draw/strip.hpp"

namespace fxreel {

// The two edges of a strip on the screen. Everything here is in pixels.

struct StripSample {
  Vec2 center;
  double half_width = 0;
  Premultiplied color;
  double along = 0;
};

/// Leaves out the samples that a straight run between their neighbours stands for as well.
std::vector<StripSample> simplified(std::span<const StripSample> samples);

/// A cut across a strip, from one edge through the middle line to the other.
struct Rib : StripSample {
  Vec2 heading;
  std::array<Vec2, 2> ends;  // on the left and the right of the screen's way
  bool is_bent = false;      // its centre is not between its ends
};

/// How far an edge lies outside the strip.
constexpr double strip_margin = 1;

/// For two samples or more, of which no neighbours coincide.
std::vector<Rib> ribs_of(std::vector<StripSample> samples, const StripStyle& style);

}  // namespace fxreel
