#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "import/tiled/path_joining.hpp"

namespace fxreel {

/// Joins many small shapes, to a thousandth of a point. Solids that touch or overlap lose the edges between
/// them, and lines that meet end to end become one. Each shape is held only against those that it touches, so
/// the time is close to linear.
class ShapeUnion {
 public:
  /// Each filled by the even-odd rule.
  void add_solid(Polyline corners);
  void add_line(Polyline corners);
  /// Whether it has more than it will join, so that adding is of no use.
  bool is_overfull() const { return corner_count_ > most_corners; }

  /// Around solids, loops run counter-clockwise, and around holes clockwise. Nothing if it is overfull, or if
  /// that takes too many comparisons.
  std::optional<JoinedPaths> joined();

  /// These bound the memory, and the time to some seconds.
  static constexpr std::size_t most_corners = 8'000'000;
  static constexpr std::size_t most_comparisons = 1'000'000'000;

 private:
  bool widens_the_last(const Polyline& corners, const Rect& box);
  void add_border(std::size_t solid, std::span<const std::size_t> neighbours,
                  std::vector<DirectedEdge>& border);
  /// Where the edges of some solids meet one, as shares of its length, from 0 to 1.
  std::vector<double> cuts_of(const DirectedEdge& edge, std::span<const std::size_t> solids);
  std::optional<std::size_t> first_holding(Vec2 point, std::span<const std::size_t> solids);

  // In thousandths. Those are whole, which keeps the tests for touching exact.
  std::vector<Polyline> solids_;
  std::vector<Rect> boxes_;
  std::vector<Polyline> lines_;
  std::size_t corner_count_ = 0;
  std::size_t comparisons_ = 0;
  int boxes_in_last_ = 0;  // how many upright boxes the last solid is made of
};

}  // namespace fxreel
