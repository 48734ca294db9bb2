#pragma once

#include <vector>

#include "draw/picture.hpp"
#include "shutter/shutter.hpp"

namespace fxreel {

/// Particles that are followed from moment to moment. Each is drawn out along its own way, so that it takes
/// few moments, or only one, to blur them all.
class Streaks {
 public:
  /// Whether each moment has particles that say whose they are, in one paint.
  static bool can_follow(const AtEachMoment<const Node*>& nodes);

  /// A moment at which there are none has no node. `pixel` is the side of a finished one.
  Streaks(const AtEachMoment<const Node*>& nodes, double pixel);

  /// How far those go, in pixels over the whole time, whose edges or texture a streak would not blur.
  double sharp_travel() const { return sharp_travel_; }

  /// What they show in a part of the time, in which the sharp ones may stand still.
  Triangles during(ShutterSpan span) const;

 private:
  /// Of a quad of the piece's middle moment.
  std::array<Vertex, 4> streak_of(std::size_t index, ShutterSpan piece, ShutterSpan whole) const;

  struct Quad {
    Vec2 center;
    Vec2 step;          // pixels from one moment to the next
    double radius = 0;  // along that
    std::size_t track = 0;
  };

  AtEachMoment<Triangles> triangles_;
  AtEachMoment<std::vector<Quad>> quads_;
  std::vector<double> paces_;  // by track: its longest step, in radii; negative for a sharp one
  double sharp_travel_ = 0;
};

}  // namespace fxreel
