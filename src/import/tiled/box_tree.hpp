#pragma once

#include <cstdint>
#include <vector>

#include "base/geometry.hpp"

namespace fxreel {

/// Borders count.
constexpr bool boxes_touch(const Rect& a, const Rect& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

/// Finds those of many boxes that touch another.
class BoxTree {
 public:
  explicit BoxTree(const std::vector<Rect>& boxes);

  /// Their places in the list, in rising order.
  std::vector<std::size_t> touching(const Rect& box) const;

 private:
  /// The middle one of a range stands for it, and the halves on either side are its children.
  struct Entry {
    Rect own;
    Rect of_range;
    std::size_t number = 0;
  };

  void arrange(std::size_t first, std::size_t end);
  void gather(std::size_t first, std::size_t end, const Rect& box, std::vector<std::size_t>& found) const;

  std::vector<Entry> entries_;
};

}  // namespace fxreel
