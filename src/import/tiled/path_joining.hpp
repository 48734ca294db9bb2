#pragma once

#include <vector>

#include "base/geometry.hpp"

namespace fxreel {

using Polyline = std::vector<Vec2>;

struct JoinedPaths {
  std::vector<Polyline> loops;
  std::vector<Polyline> lines;
};

struct DirectedEdge {
  Vec2 start;
  Vec2 end;
};

/// Both of these join ends that are exactly equal, and drop each corner that lies within half a unit of a
/// straight line. Edges keep their direction, and lines are turned round as needed.
JoinedPaths join_edges(std::vector<DirectedEdge> edges);
JoinedPaths join_lines(const std::vector<Polyline>& lines);

}  // namespace fxreel
