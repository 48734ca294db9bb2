#pragma once

#include <cairo.h>

#include <vector>

#include "base/color.hpp"
#include "base/geometry.hpp"
#include "base/handle.hpp"

// The gradients of a COLR table as Cairo's patterns.

namespace fxreel {

using CairoPattern = Handle<cairo_pattern_t, cairo_pattern_destroy>;

struct ColorLine {
  struct Stop {
    double offset = 0;  // it may lie outside 0..1
    Color color;
  };

  std::vector<Stop> stops;  // in order, and at least one
  cairo_extend_t extend = CAIRO_EXTEND_PAD;
};

/// Lines of one colour run parallel to the one from `start` to `rotation`.
CairoPattern linear_pattern(const ColorLine& line, Vec2 start, Vec2 end, Vec2 rotation);
CairoPattern radial_pattern(const ColorLine& line, Vec2 start, double start_radius, Vec2 end,
                            double end_radius);
/// Angles are in turns, counter-clockwise. It covers a disc of the given radius.
CairoPattern sweep_pattern(const ColorLine& line, Vec2 center, double start, double end, double radius);

}  // namespace fxreel
