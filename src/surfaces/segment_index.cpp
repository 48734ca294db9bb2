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

}  // namespace

SegmentIndex::SegmentIndex(std::span<const Segment> segments, std::vector<SegmentId> members) {
  std::erase_if(members, [segments](SegmentId id) { return segment_in(segments, id).length == 0; });
  nodes_.reserve(2 * members.size());
  if (!members.empty()) add_subtree(segments, members);
}

void SegmentIndex::add_subtree(std::span<const Segment> segments, std::span<SegmentId> members) {
  const std::size_t top = nodes_.size();
  nodes_.emplace_back();
  Rect box = Rect::nothing();
  if (members.size() == 1) {
    box = swept_box(segment_in(segments, members.front()));
    nodes_[top].segment = members.front();
  } else {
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
    for (const std::span<SegmentId> part : {members.first(half), members.subspan(half)}) {
      const std::size_t child = nodes_.size();
      add_subtree(segments, part);
      box.include(Rect::centered(nodes_[child].half_size * 2).moved(nodes_[child].center));
    }
  }
  nodes_[top].center = box.center();
  nodes_[top].half_size = box.size() * 0.5;
  nodes_[top].after = static_cast<NodeNumber>(nodes_.size());
}

bool SegmentIndex::holds_any(std::span<const Segment> segments, NodeNumber top, const Swath& area) const {
  const Node& node = nodes_[top];
  if (!node.touches(area)) return false;
  if (node.segment == SegmentId::none)
    return holds_any(segments, top + 1, area) || holds_any(segments, nodes_[top + 1].after, area);
  const Segment& segment = segment_in(segments, node.segment);
  return Node{area.middle, area.half_box}.touches(Swath::along(segment.start, segment.end, rounding_room));
}

SegmentIndex::NodeNumber SegmentIndex::lowest_holding(std::span<const Segment> segments,
                                                      const Swath& area) const {
  if (!holds_any(segments, 0, area)) return no_node;
  NodeNumber top = 0;
  while (nodes_[top].segment == SegmentId::none) {
    const NodeNumber second = nodes_[top + 1].after;
    const bool in_first = holds_any(segments, top + 1, area);
    if (in_first && holds_any(segments, second, area)) break;
    top = in_first ? top + 1 : second;
  }
  return top;
}

void SegmentIndex::add_shortcuts(std::span<const Segment> segments) {
  if (nodes_.empty()) return;
  const Rect bounds = Rect::centered(nodes_.front().half_size * 2).moved(nodes_.front().center);
  const double side = std::max(bounds.size().x, bounds.size().y) / 96;
  const Rect area = bounds.grown({side, side});
  grid_origin_ = area.min;
  grid_size_ = {std::ceil(area.size().x / side), std::ceil(area.size().y / side)};
  cells_per_point_ = 1 / side;
  for (int row = 0; row < static_cast<int>(grid_size_.y); ++row) {
    for (int column = 0; column < static_cast<int>(grid_size_.x); ++column) {
      const Vec2 center = area.min + Vec2{column + 0.5, row + 0.5} * side;
      const NodeNumber entry = lowest_holding(segments, {center, {}, Vec2{1.5, 1.5} * side});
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
