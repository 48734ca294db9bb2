#include "import/tiled/box_tree.hpp"

#include <algorithm>
#include <numeric>

namespace fxreel {

BoxTree::BoxTree(const std::vector<Rect>& boxes) {
  entries_.reserve(boxes.size());
  for (const Rect& box : boxes) entries_.push_back({box, box, entries_.size()});
  arrange(0, entries_.size());
}

void BoxTree::arrange(std::size_t first, std::size_t end) {
  if (end - first < 2) return;
  Rect all = Rect::nothing();
  Rect centers = Rect::nothing();
  for (std::size_t i = first; i < end; ++i) {
    all.include(entries_[i].own);
    centers.include(entries_[i].own.center());
  }
  const Vec2 axis = centers.size().x > centers.size().y ? Vec2{1, 0} : Vec2{0, 1};
  const std::size_t middle = std::midpoint(first, end);
  const auto at = [this](std::size_t i) { return entries_.begin() + static_cast<std::ptrdiff_t>(i); };
  std::nth_element(at(first), at(middle), at(end), [axis](const Entry& a, const Entry& b) {
    return dot(a.own.center(), axis) < dot(b.own.center(), axis);
  });
  entries_[middle].of_range = all;
  arrange(first, middle);
  arrange(middle + 1, end);
}

std::vector<std::size_t> BoxTree::touching(const Rect& box) const {
  std::vector<std::size_t> found;
  gather(0, entries_.size(), box, found);
  std::sort(found.begin(), found.end());
  return found;
}

void BoxTree::gather(std::size_t first, std::size_t end, const Rect& box,
                     std::vector<std::size_t>& found) const {
  const std::size_t middle = std::midpoint(first, end);
  if (first == end || !boxes_touch(entries_[middle].of_range, box)) return;
  if (boxes_touch(entries_[middle].own, box)) found.push_back(entries_[middle].number);
  gather(first, middle, box, found);
  gather(middle + 1, end, box, found);
}

}  // namespace fxreel
