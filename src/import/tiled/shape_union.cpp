#include "import/tiled/shape_union.hpp"

#include <algorithm>
#include <iterator>

#include "base/job_context.hpp"
#include "import/tiled/box_tree.hpp"

namespace fxreel {
namespace {

constexpr double units_a_point = 1000;

/// Not quite at the half, where two ways of working out one crossing could fall to either side.
Vec2 on_whole_units(Vec2 point) {
  constexpr double half = 0.499'913'7;
  return {std::floor(point.x + half), std::floor(point.y + half)};
}

Polyline in_units(Polyline corners) {
  for (Vec2& corner : corners) corner = on_whole_units(corner * units_a_point);
  return corners;
}

void back_to_points(std::vector<Polyline>& paths) {
  for (Polyline& path : paths) {
    for (Vec2& corner : path) corner = {corner.x / units_a_point + 0.0, corner.y / units_a_point + 0.0};
  }
}

Rect box_around(std::span<const Vec2> corners) {
  Rect box = Rect::nothing();
  for (const Vec2 corner : corners) box.include(corner);
  return box;
}

bool is_upright_box(const Polyline& corners) {
  if (corners.size() != 4) return false;
  return (corners[1] == Vec2{corners[0].x, corners[2].y} && corners[3] == Vec2{corners[2].x, corners[0].y}) ||
         (corners[3] == Vec2{corners[0].x, corners[2].y} && corners[1] == Vec2{corners[2].x, corners[0].y});
}

bool polygon_holds(const Polyline& corners, Vec2 point) {
  bool inside = false;
  Vec2 from = corners.back();
  for (const Vec2 to : corners) {
    if ((from.y > point.y) != (to.y > point.y) && (cross(to - from, point - from) > 0) == (to.y > from.y))
      inside = !inside;
    from = to;
  }
  return inside;
}

}  // namespace

void ShapeUnion::add_solid(Polyline corners) {
  corners = in_units(std::move(corners));
  const Rect box = box_around(corners);
  if (widens_the_last(corners, box)) return;
  boxes_in_last_ = is_upright_box(corners) ? 1 : 0;
  corner_count_ += corners.size();
  solids_.push_back(std::move(corners));
  boxes_.push_back(box);
}

/// Most of a level is rows of plain blocks. A run is kept short, so that it has few neighbours.
bool ShapeUnion::widens_the_last(const Polyline& corners, const Rect& box) {
  constexpr int longest_run = 16;
  if (boxes_in_last_ == 0 || boxes_in_last_ == longest_run || !is_upright_box(corners)) return false;
  Rect& last = boxes_.back();
  if (box.min != Vec2{last.max.x, last.min.y} || box.max.y != last.max.y) return false;
  last.include(box);
  std::ranges::copy(last.corners(), solids_.back().begin());
  ++boxes_in_last_;
  return true;
}

void ShapeUnion::add_line(Polyline corners) {
  corner_count_ += corners.size();
  lines_.push_back(in_units(std::move(corners)));
}

std::optional<JoinedPaths> ShapeUnion::joined() {
  if (is_overfull()) return std::nullopt;
  const BoxTree tree(boxes_);
  std::vector<DirectedEdge> border;
  for (std::size_t solid = 0; solid < solids_.size(); ++solid) {
    throw_if_stopped();
    add_border(solid, tree.touching(boxes_[solid]), border);
    if (comparisons_ > most_comparisons || border.size() > most_corners) return std::nullopt;
  }
  JoinedPaths of_solids = join_edges(std::move(border));
  // A sliver that is thinner than the rounding may leave a border open, which then serves as a line.
  std::ranges::move(of_solids.lines, std::back_inserter(lines_));
  JoinedPaths all = join_lines(lines_);
  std::ranges::move(of_solids.loops, std::back_inserter(all.loops));
  back_to_points(all.loops);
  back_to_points(all.lines);
  return all;
}

/// A piece of an edge is border if only one of its sides is solid. Where solids share it, the first gives it.
void ShapeUnion::add_border(std::size_t solid, std::span<const std::size_t> neighbours,
                            std::vector<DirectedEdge>& border) {
  constexpr double probe = 1e-4;  // units
  const Polyline& corners = solids_[solid];
  std::vector<std::size_t> near;
  for (std::size_t i = 0; i < corners.size() && comparisons_ <= most_comparisons; ++i) {
    const DirectedEdge edge{corners[i], corners[(i + 1) % corners.size()]};
    if (edge.start == edge.end) continue;
    const Rect reach = box_around(std::array{edge.start, edge.end});
    near.clear();
    std::ranges::copy_if(neighbours, std::back_inserter(near),
                         [&](std::size_t other) { return boxes_touch(boxes_[other], reach); });
    comparisons_ += neighbours.size();
    const Vec2 aside = left_of(edge.end - edge.start) * (probe / length(edge.end - edge.start));
    const std::vector<double> cuts = cuts_of(edge, near);
    for (std::size_t k = 1; k < cuts.size() && comparisons_ <= most_comparisons; ++k) {
      const Vec2 from = mix(edge.start, edge.end, cuts[k - 1]);
      const Vec2 to = mix(edge.start, edge.end, cuts[k]);
      const DirectedEdge piece{on_whole_units(from), on_whole_units(to)};
      if (piece.start == piece.end) continue;
      const std::optional<std::size_t> left = first_holding(mix(from, to, 0.5) + aside, near);
      const std::optional<std::size_t> right = first_holding(mix(from, to, 0.5) - aside, near);
      if (left == solid && !right) border.push_back(piece);
      if (right == solid && !left) border.push_back({piece.end, piece.start});
    }
  }
}

std::vector<double> ShapeUnion::cuts_of(const DirectedEdge& edge, std::span<const std::size_t> solids) {
  const Vec2 way = edge.end - edge.start;
  std::vector<double> cuts{0, 1};
  for (const std::size_t solid : solids) {
    comparisons_ += solids_[solid].size();
    Vec2 from = solids_[solid].back();
    for (const Vec2 to : solids_[solid]) {
      // Where one lies along it, the edges before and after that one make the cuts.
      const double before = cross(way, from - edge.start);
      const double after = cross(way, to - edge.start);
      if (before != after && before * after <= 0) {
        const double share = cross(from - edge.start, to - from) / (after - before);
        if (share > 0 && share < 1) cuts.push_back(share);
      }
      from = to;
    }
  }
  std::sort(cuts.begin(), cuts.end());
  return cuts;
}

std::optional<std::size_t> ShapeUnion::first_holding(Vec2 point, std::span<const std::size_t> solids) {
  comparisons_ += solids.size();
  for (const std::size_t solid : solids) {
    if (!boxes_touch(boxes_[solid], {point, point})) continue;
    comparisons_ += solids_[solid].size();
    if (polygon_holds(solids_[solid], point)) return solid;
  }
  return std::nullopt;
}

}  // namespace fxreel
