#include "surfaces/segment_index.hpp"

#include <utility>

namespace fxreel {
namespace {

constexpr double rounding_room = 1e-6;  // points

const Segment& segment_in(std::span<const Segment> segments, SegmentId id) {
  return segments[static_cast<std::size_t>(id)];
}

/// All that it passes over in the step.
Rect swept_box(const Segment& segment) {
  Rect box = Rect::nothing();
  for (const Vec2 point : {segment.start, segment.end, segment.start_at(0), segment.end_at(0)})
    box.include(point);
  // What is straight in a turning segment's coordinates is bent on the canvas.
  const double bend = segment.turn() * std::max(length(segment.start_travel), length(segment.end_travel));
  return box.grown(Vec2{1, 1} * (bend + rounding_room));
}

/// Halves them along their longer side, and the halves again, until no part has more than so many.
void add_parts(std::span<const Segment> segments, std::span<SegmentId> members, std::size_t most,
               std::vector<std::span<SegmentId>>& parts) {
  if (members.size() <= most) return parts.push_back(members);
  const auto middle_of = [segments](SegmentId id) {
    return mix(segment_in(segments, id).start, segment_in(segments, id).end, 0.5);
  };
  Rect middles = Rect::nothing();
  for (const SegmentId id : members) middles.include(middle_of(id));
  const Vec2 axis = middles.size().x > middles.size().y ? Vec2{1, 0} : Vec2{0, 1};
  const std::size_t half = members.size() / 2;
  std::nth_element(members.begin(), members.begin() + static_cast<std::ptrdiff_t>(half), members.end(),
                   [&](SegmentId a, SegmentId b) {
                     return std::pair(dot(middle_of(a), axis), a) < std::pair(dot(middle_of(b), axis), b);
                   });
  add_parts(segments, members.first(half), most, parts);
  add_parts(segments, members.subspan(half), most, parts);
}

/// For one whose box touches the area: whether its line does too.
bool crosses(const Segment& segment, const Swath& area) {
  const Vec2 way = segment.end - segment.start;
  const Vec2 room = area.half_box + Vec2{rounding_room, rounding_room};
  return std::abs(cross(way, area.middle - segment.start)) <=
         std::abs(way.x) * room.y + std::abs(way.y) * room.x;
}

}  // namespace

SegmentIndex::SegmentIndex(std::span<const Segment> segments, std::vector<SegmentId> members) {
  std::erase_if(members, [segments](SegmentId id) { return segment_in(segments, id).length == 0; });
  if (!members.empty()) bounds_ = add_subtree(segments, members);
}

void SegmentIndex::Node::add(const Rect& box, std::uint32_t child, bool is_leaf) {
  const auto i = static_cast<std::size_t>(std::popcount(used));
  const double slack = float_error * (length(box.center()) + length(box.size()));
  x.at(i) = static_cast<float>(box.center().x);
  y.at(i) = static_cast<float>(box.center().y);
  half_width.at(i) = static_cast<float>(box.size().x / 2 + slack);
  half_height.at(i) = static_cast<float>(box.size().y / 2 + slack);
  children.at(i) = child;
  used |= 1U << i;
  if (is_leaf) leaves |= 1U << i;
}

Rect SegmentIndex::add_subtree(std::span<const Segment> segments, std::span<SegmentId> members) {
  const std::size_t top = nodes_.size();
  nodes_.emplace_back();
  std::vector<std::span<SegmentId>> parts;
  add_parts(segments, members, (members.size() + width - 1) / width, parts);
  Rect all = Rect::nothing();
  for (const std::span<SegmentId> part : parts) {
    const bool is_leaf = part.size() == 1;
    const auto child =
        is_leaf ? static_cast<std::uint32_t>(part.front()) : static_cast<NodeNumber>(nodes_.size());
    const Rect box = is_leaf ? swept_box(segment_in(segments, part.front())) : add_subtree(segments, part);
    nodes_[top].add(box, child, is_leaf);
    all.include(box);
  }
  return all;
}

SegmentIndex::NodeNumber SegmentIndex::lowest_holding(std::span<const Segment> segments, NodeNumber top,
                                                      const Swath& area) const {
  const Node& node = nodes_[top];
  const unsigned touched = node.touched_by(Probe(area));
  for (unsigned left = touched & node.leaves; left != 0; left &= left - 1) {
    if (crosses(segments[node.child_in(left)], area)) return top;
  }
  NodeNumber lowest = no_node;
  for (unsigned left = touched & ~node.leaves; left != 0; left &= left - 1) {
    const NodeNumber below = lowest_holding(segments, node.child_in(left), area);
    if (below != no_node && std::exchange(lowest, below) != no_node) return top;
  }
  return lowest;
}

void SegmentIndex::add_shortcuts(std::span<const Segment> segments) {
  if (nodes_.empty()) return;

  const double side = std::max(bounds_.size().x, bounds_.size().y) / 96;
  const Rect area = bounds_.grown({side, side});
  grid_origin_ = area.min;
  grid_size_ = {std::ceil(area.size().x / side), std::ceil(area.size().y / side)};
  cells_per_point_ = 1 / side;
  for (int row = 0; row < static_cast<int>(grid_size_.y); ++row) {
    for (int column = 0; column < static_cast<int>(grid_size_.x); ++column) {
      const Vec2 center = area.min + Vec2{column + 0.5, row + 0.5} * side;
      const NodeNumber entry = lowest_holding(segments, 0, {center, {}, Vec2{1.5, 1.5} * side});
      cells_.push_back({entry, entry == no_node ? std::numeric_limits<int>::max() - 1 : 0});
    }
  }
  measure_room();
}

/// A distance transform: one pass from each end, in which a cell looks at the four neighbours before it.
void SegmentIndex::measure_room() {
  const auto columns = static_cast<std::size_t>(grid_size_.x);
  for (int pass = 0; pass < 2; ++pass) {
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      // At a row's end this also looks at the far side, which can only make the room smaller.
      for (const std::size_t back : {std::size_t{1}, columns - 1, columns, columns + 1}) {
        if (back <= i) cells_[i].room = std::min(cells_[i].room, cells_[i - back].room + 1);
      }
    }
    std::reverse(cells_.begin(), cells_.end());
  }
}

}  // namespace fxreel
