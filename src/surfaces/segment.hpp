#pragma once

#include <cstdint>

#include "base/geometry.hpp"

namespace fxreel {

/// A segment's place in the world's table. It is the same at every step.
enum class SegmentId : std::uint32_t { none = ~0U };

/// One straight piece of a surface during a step, in canvas space. Its ends move in straight lines, and
/// `phase` runs from 0 at the step's start to 1 at its end.
///
/// Its own coordinates are the distance along it and the height on its left, as at the step's end. All
/// pieces of a rigid surface agree on what is straight in them, so nothing slips through a turning corner.
struct Segment {
  Vec2 start;  // these four are at the step's end
  Vec2 end;
  Vec2 along{1, 0};
  double length = 0;  // 0 for a piece that is too short to have a direction, which nothing meets
  Vec2 start_travel;
  Vec2 end_travel;
  std::uint32_t surface = 0;
  bool moves = false;

  static Segment between(Vec2 start, Vec2 end, Vec2 start_before, Vec2 end_before, std::uint32_t surface) {
    constexpr double shortest = 1e-7;  // points
    Segment segment{start, end, {1, 0}, 0, start - start_before, end - end_before, surface};
    if (const double size = fxreel::length(end - start); size > shortest && std::isfinite(size)) {
      segment.along = (end - start) * (1 / size);
      segment.length = size;
      segment.moves = start != start_before || end != end_before;
    }
    return segment;
  }

  Vec2 start_at(double phase) const { return start - start_travel * (1 - phase); }
  Vec2 end_at(double phase) const { return end - end_travel * (1 - phase); }

  Vec2 to_own(Vec2 point, double phase) const {
    if (!moves) return {dot(point - start, along), cross(along, point - start)};
    const Vec2 axis = axis_at(phase);
    const Vec2 offset = point - start_at(phase);
    return Vec2{dot(offset, axis), cross(axis, offset)} * (1 / dot(axis, axis));
  }
  Vec2 direction_from_own(Vec2 direction, double phase) const {
    const Vec2 axis = moves ? axis_at(phase) : along;
    return axis * direction.x + left_of(axis) * direction.y;
  }
  Vec2 from_own(Vec2 point, double phase) const { return start_at(phase) + direction_from_own(point, phase); }
  /// Where a point that is fixed to it has gone by a later phase.
  Vec2 carried(Vec2 point, double from, double to) const {
    return moves ? from_own(to_own(point, from), to) : point;
  }

  /// Roughly the angle that it turns through, in radians and at most 1.
  double turn() const {
    return moves ? std::min(1.0, fxreel::length(end_travel - start_travel) / length) : 0;
  }

 private:
  /// What a unit along it at the step's end was at a phase.
  Vec2 axis_at(double phase) const {
    const Vec2 axis = (end_at(phase) - start_at(phase)) * (1 / length);
    return dot(axis, axis) > 1e-12 ? axis : along;
  }
};

}  // namespace fxreel
