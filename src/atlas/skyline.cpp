#include "atlas/skyline.hpp"

#include <algorithm>

namespace fxreel {

std::optional<PixelSize> Skyline::place(PixelSize size) {
  auto first = steps_.end();
  auto past = steps_.end();
  int top = page_.height - size.height + 1;
  for (auto step = steps_.begin(); step != steps_.end() && step->left + size.width <= page_.width; ++step) {
    int depth = 0;
    auto next = step;
    for (; next != steps_.end() && next->left < step->left + size.width; ++next)
      depth = std::max(depth, next->depth);
    if (depth >= top) continue;
    top = depth;
    first = step;
    past = next;
  }
  if (first == steps_.end()) return std::nullopt;

  const int left = first->left;
  const Step rest{left + size.width, std::prev(past)->depth};
  const bool leaves_a_rest = rest.left < (past == steps_.end() ? page_.width : past->left);
  first->depth = top + size.height;
  const auto after = steps_.erase(first + 1, past);
  if (leaves_a_rest) steps_.insert(after, rest);
  const auto is_level = [](Step a, Step b) { return a.depth == b.depth; };
  steps_.erase(std::unique(steps_.begin(), steps_.end(), is_level), steps_.end());
  return PixelSize{left, top};
}

}  // namespace fxreel
