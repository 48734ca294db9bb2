#pragma once

#include <array>
#include <vector>

#include "base/transform.hpp"
#include "param/animated.hpp"
#include "param/morph.hpp"
#include "surfaces/path_set.hpp"

namespace fxreel {

enum class Response : std::uint8_t { bounce, slide, stick, kill, none };
constexpr std::string_view names_of(Response) { return "bounce slide stick kill none"; }

/// The sides of a path from which things meet it, seen along its direction.
enum class Sides : std::uint8_t { both, left, right };
constexpr std::string_view names_of(Sides) { return "both left right"; }

/// A pose that mirrors swaps them.
inline Sides on_canvas(Sides sides, const Transform& pose) {
  if (sides == Sides::both || cross(pose.x_axis.xy(), pose.y_axis.xy()) >= 0) return sides;
  return sides == Sides::left ? Sides::right : Sides::left;
}

/// Lines that particles, bodies and light meet, in its layer's own space.
struct Surface {
  Morph<Vec2, MorphKind::open_path> path;
  PathSet more_paths;
  bool closed = false;
  Response response = Response::bounce;
  Animated<double> restitution = 0.5;
  Animated<double> friction = 0;
  Sides sides = Sides::both;
  bool shadows = true;

  /// Two points are one segment, even when closed.
  bool loops() const { return closed && path.size() > 2; }
  std::size_t segment_count() const;
  std::vector<std::vector<Vec2>> paths_at(Seconds time) const;
  /// The start and end of each segment, on the canvas.
  std::vector<std::array<Vec2, 2>> segments_at(Seconds time, const Transform& pose) const;
};

}  // namespace fxreel
