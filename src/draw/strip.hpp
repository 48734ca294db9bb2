#pragma once

#include <span>

#include "draw/clipping.hpp"
#include "draw/primitives.hpp"
#include "draw/projection.hpp"

namespace fxreel {

// Strips are triangles for strip.frag, with a pixel to spare on each side for their smooth edges.

enum class StripCap { flat, round };
constexpr std::string_view names_of(StripCap) { return "flat round"; }

enum class StripJoin { round, miter };
constexpr std::string_view names_of(StripJoin) { return "round miter"; }

/// A point on the middle line of a strip that faces the viewer, in canvas space.
struct StripPoint {
  Vec3 position;
  double width = 0;
  Color color;
  double along = 0;  // its texture's u
};

struct StripStyle {
  Closure closure = Closure::open;
  StripCap cap = StripCap::flat;
  StripJoin join = StripJoin::round;
};

/// It keeps its width around corners, and covers no pixel twice unless it crosses itself.
void add_strip(std::span<const StripPoint> points, const StripStyle& style, const Projection& projection,
               Triangles& triangles);

/// A line across a strip that lies in space, such as a ring or the way of a blade.
struct StripRung {
  Vec3 center;
  Vec3 axis;              // towards the top of its texture
  double half_width = 0;  // in lengths of the axis
  Color color;
  double along = 0;
  double lowest = -1e30;  // it stops here on the axis, as a ring does at its centre
};

/// A closed one ends on the rung that it starts with.
void add_band(std::span<const StripRung> rungs, Closure closure, const Projection& projection,
              Triangles& triangles);

}  // namespace fxreel
