#pragma once

#include <span>
#include <vector>

#include "surfaces/segment.hpp"

namespace fxreel {

/// A box swept along a straight line.
struct Swath {
  Vec2 middle;
  Vec2 half_way;  // from the middle to the line's end
  Vec2 half_box;

  static Swath along(Vec2 from, Vec2 to, double radius) {
    return {(from + to) * 0.5, (to - from) * 0.5, {radius, radius}};
  }
  static Swath over(const Rect& area) { return {area.center(), {}, area.size() * 0.5}; }
  /// Half the size of the box around it all.
  Vec2 extent() const { return Vec2{std::abs(half_way.x), std::abs(half_way.y)} + half_box; }
};

/// Finds the segments near a swath: a tree of boxes, so that neither long segments nor dense ones are
/// slow. Callers must not depend on the order in which it finds them.
class SegmentIndex {
 public:
  SegmentIndex() = default;
  SegmentIndex(std::span<const Segment> segments, std::vector<SegmentId> members);

  /// Worth it for segments that stay: most swaths then skip the tree, or start near its leaves.
  void add_shortcuts(std::span<const Segment> segments);

  /// False only if no segment is near.
  bool may_touch(const Swath& swath) const { return entry_for(swath) != no_node; }

  template <class Visitor>
  void visit(const Swath& swath, const Visitor& visitor) const {
    constexpr std::size_t few_nodes = 7;  // quicker to walk than to look up
    if (nodes_.empty()) return;
    const NodeNumber entry = nodes_.size() <= few_nodes ? 0 : entry_for(swath);
    if (entry == no_node) return;
    const NodeNumber end = nodes_[entry].after;
    for (NodeNumber at = entry; at < end;) {
      const Node& node = nodes_[at];
      const bool touched = node.touches(swath);
      if (touched && node.segment != SegmentId::none) visitor(node.segment);
      at = touched ? at + 1 : node.after;
    }
  }

 private:
  using NodeNumber = std::uint32_t;
  static constexpr NodeNumber no_node = ~0U;

  /// Each is followed by its descendants.
  struct Node {
    Vec2 center;
    Vec2 half_size;
    NodeNumber after = 0;                 // the first node that is not one of them
    SegmentId segment = SegmentId::none;  // of a leaf

    bool touches(const Swath& swath) const {
      const Vec2 offset = center - swath.middle;
      const Vec2 room = half_size + swath.half_box;
      const Vec2 way{std::abs(swath.half_way.x), std::abs(swath.half_way.y)};
      const double beside =
          std::max(std::abs(offset.x) - room.x - way.x, std::abs(offset.y) - room.y - way.y);
      return std::max(beside, std::abs(cross(swath.half_way, offset)) - way.x * room.y - way.y * room.x) <= 0;
    }
  };

  struct Cell {
    NodeNumber entry = no_node;  // the lowest node that holds all within a cell's side of it
    int room = 0;                // nothing is within this many sides of it
  };

  NodeNumber entry_for(const Swath& swath) const {
    if (nodes_.empty()) return no_node;
    const Vec2 place = (swath.middle - grid_origin_) * cells_per_point_;
    if (place.x >= 0 && place.y >= 0 && place.x < grid_size_.x && place.y < grid_size_.y) {
      const int number =
          static_cast<int>(place.y) * static_cast<int>(grid_size_.x) + static_cast<int>(place.x);
      const Cell& cell = cells_[static_cast<std::size_t>(number)];
      const double reach = std::max(swath.extent().x, swath.extent().y) * cells_per_point_;
      if (reach < cell.room) return no_node;
      return reach <= 1 ? cell.entry : 0;
    }
    return nodes_.front().touches(swath) ? 0 : no_node;
  }

  void measure_room();
  void add_subtree(std::span<const Segment> segments, std::span<SegmentId> members);
  bool holds_any(std::span<const Segment> segments, NodeNumber top, const Swath& area) const;
  NodeNumber lowest_holding(std::span<const Segment> segments, const Swath& area) const;

  std::vector<Node> nodes_;
  std::vector<Cell> cells_;  // row by row
  Vec2 grid_origin_;
  Vec2 grid_size_;  // in cells
  double cells_per_point_ = 0;
};

}  // namespace fxreel
