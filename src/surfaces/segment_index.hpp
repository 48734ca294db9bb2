#pragma once

#include <array>
#include <bit>
#include <cstdint>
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
/// slow. It may find a few more, and callers must not depend on the order.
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
    if (nodes_.empty()) return;
    if (nodes_.front().used == 1)
      return visitor(static_cast<SegmentId>(nodes_.front().children[0]));  // a floor
    const NodeNumber entry = nodes_.size() == 1 ? 0 : entry_for(swath);
    if (entry == no_node) return;
    const Probe probe(swath);
    std::array<NodeNumber, width * most_levels>
        waiting;  // NOLINT(*-member-init): only what was put there is read
    waiting[0] = entry;
    for (std::size_t count = 1; count > 0;) {
      const Node& node = nodes_[waiting[--count]];
      const unsigned touched = node.touched_by(probe);
      for (unsigned left = touched & ~node.leaves; left != 0; left &= left - 1)
        waiting[count++] = node.child_in(left);
      for (unsigned left = touched & node.leaves; left != 0; left &= left - 1)
        visitor(static_cast<SegmentId>(node.child_in(left)));
    }
  }

 private:
  using NodeNumber = std::uint32_t;
  static constexpr NodeNumber no_node = ~0U;
  static constexpr std::size_t width = 8;  // boxes that are tested at once, with no branch
  static constexpr std::size_t most_levels = 11;
  static constexpr double float_error = 1e-6;  // of a coordinate; each box is grown by that

  struct Probe {
    explicit Probe(const Swath& swath)
        : x(static_cast<float>(swath.middle.x)),
          y(static_cast<float>(swath.middle.y)),
          way_x(static_cast<float>(swath.half_way.x)),
          way_y(static_cast<float>(swath.half_way.y)) {
      const double slack = float_error * (std::abs(swath.middle.x) + std::abs(swath.middle.y) +
                                          swath.extent().x + swath.extent().y);
      half_width = static_cast<float>(swath.half_box.x + slack);
      half_height = static_cast<float>(swath.half_box.y + slack);
    }

    float x;
    float y;
    float way_x;
    float way_y;
    float half_width = 0;
    float half_height = 0;
  };

  /// The boxes of its children.
  struct Node {
    void add(const Rect& box, std::uint32_t child, bool is_leaf);

    /// A bit for each.
    unsigned touched_by(const Probe& probe) const {
      static constexpr std::array<unsigned, width> bits{1, 2, 4, 8, 16, 32, 64, 128};
      const float way_x = std::abs(probe.way_x);
      const float way_y = std::abs(probe.way_y);
      unsigned touched = 0;
#pragma GCC unroll 1  // or it is not vectorised
      for (std::size_t i = 0; i < width; ++i) {
        const float across = x[i] - probe.x;
        const float up = y[i] - probe.y;
        const float room_x = half_width[i] + probe.half_width;
        const float room_y = half_height[i] + probe.half_height;
        const auto all_if = [](bool holds) { return 0U - static_cast<unsigned>(holds); };
        touched |=
            bits[i] & all_if(std::abs(across) <= room_x + way_x) & all_if(std::abs(up) <= room_y + way_y) &
            all_if(std::abs(probe.way_x * up - probe.way_y * across) <= way_x * room_y + way_y * room_x);
      }
      return touched & used;
    }

    /// That of the lowest bit.
    std::uint32_t child_in(unsigned bits) const {
      return children[static_cast<std::size_t>(std::countr_zero(bits))];
    }

    std::array<float, width> x{};
    std::array<float, width> y{};
    std::array<float, width> half_width{};
    std::array<float, width> half_height{};
    std::array<std::uint32_t, width> children{};  // nodes, or the segments of leaves
    unsigned used = 0;
    unsigned leaves = 0;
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
    const Rect near = bounds_.grown(swath.extent());
    const bool is_near = swath.middle.x >= near.min.x && swath.middle.x <= near.max.x &&
                         swath.middle.y >= near.min.y && swath.middle.y <= near.max.y;
    return is_near ? 0 : no_node;
  }

  void measure_room();
  /// Returns the box around them.
  Rect add_subtree(std::span<const Segment> segments, std::span<SegmentId> members);
  NodeNumber lowest_holding(std::span<const Segment> segments, NodeNumber top, const Swath& area) const;

  std::vector<Node> nodes_;  // the root first
  Rect bounds_;
  std::vector<Cell> cells_;  // row by row
  Vec2 grid_origin_;
  Vec2 grid_size_;  // in cells
  double cells_per_point_ = 0;
};

}  // namespace fxreel
