#include "scene/frame_around.hpp"

#include <algorithm>
#include <cmath>

namespace fxreel {
namespace {

using Patches = std::vector<SeenPatch>;
using Axis = double Vec2::*;

constexpr double least_side = 64;
constexpr double most_side = 2048;
constexpr double most_oblong = 3;      // the longer side over the shorter
constexpr double stray_share = 0.005;  // of the weight, which may lie beyond each side
constexpr double margin_share = 0.04;  // of the longer side
constexpr double most_content = 1760;  // so that margins and rounding stay within `most_side`
constexpr Rect blank_frame{{-128, -128}, {128, 128}};

double longer_side(const Rect& box) { return std::max(box.size().x, box.size().y); }

struct Mark {
  double at = 0;
  double weight = 0;
};

/// In order. Ties keep theirs, so that sums round alike with any library.
template <class Place>
std::vector<Mark> marks_of(const Patches& patches, const Place& place) {
  std::vector<Mark> marks;
  marks.reserve(patches.size());
  for (const SeenPatch& patch : patches) marks.push_back({place(patch.box), patch.weight});
  std::ranges::stable_sort(marks, {}, &Mark::at);
  return marks;
}

double first_past_strays(const std::vector<Mark>& marks) {
  double left = 0;
  for (const Mark& mark : marks) left += mark.weight * stray_share;
  for (const Mark& mark : marks) {
    left -= mark.weight;
    if (left < 0) return mark.at;
  }
  return marks.front().at;
}

Rect box_without_strays(const Patches& patches) {
  Rect box;
  for (const Axis axis : {&Vec2::x, &Vec2::y}) {
    box.min.*axis = first_past_strays(marks_of(patches, [axis](const Rect& one) { return one.min.*axis; }));
    box.max.*axis =
        -first_past_strays(marks_of(patches, [axis](const Rect& one) { return -(one.max.*axis); }));
  }
  return box;
}

/// Leaves those whose middles lie in the weightiest stretch that a frame can show.
void crop(Patches& patches, Axis axis) {
  const auto middle = [axis](const Rect& box) { return box.center().*axis; };
  const std::vector<Mark> marks = marks_of(patches, middle);
  Mark best{marks.front().at, 0};
  double weight = 0;
  for (std::size_t first = 0, last = 0; last < marks.size(); ++last) {
    weight += marks[last].weight;
    while (marks[last].at - marks[first].at > most_content) weight -= marks[first++].weight;
    if (weight > best.weight) best = {marks[first].at, weight};
  }
  std::erase_if(patches, [&](const SeenPatch& patch) {
    return middle(patch.box) < best.at || middle(patch.box) - best.at > most_content;
  });
}

Rect box_of_effect(Patches patches) {
  const Rect whole = box_without_strays(patches);
  if (longer_side(whole) <= most_content) return whole;
  for (const Axis axis : {&Vec2::x, &Vec2::y}) crop(patches, axis);
  return box_without_strays(patches);
}

/// A torch or a ship belongs in the picture; a backdrop or a level does not.
Rect with_scenery(const Rect& effect, const Patches& scenery) {
  const double room = std::min(std::max(2 * longer_side(effect), 2 * least_side), most_content);
  const auto joined = [](Rect box, const SeenPatch& patch) {
    box.include(patch.box);
    return box;
  };
  Patches nearest_first = scenery;
  std::ranges::stable_sort(nearest_first, {},
                           [&](const SeenPatch& patch) { return longer_side(joined(effect, patch)); });
  Rect box = effect;
  for (const SeenPatch& patch : nearest_first) {
    if (longer_side(joined(box, patch)) <= room) box = joined(box, patch);
  }
  return box;
}

Rect rounded_frame(const Rect& content) {
  const double longer = std::min(longer_side(content) * (1 + 2 * margin_share), most_side);
  double grid = 8;
  while (grid * 32 < longer) grid *= 2;
  Rect frame;
  for (const Axis axis : {&Vec2::x, &Vec2::y}) {
    const double wish =
        std::max({content.size().*axis + 2 * margin_share * longer, longer / most_oblong, least_side});
    // Half a cell more makes up for the rounding of its middle.
    const double side = std::min(std::ceil(wish / grid + (wish > least_side ? 0.5 : 0)) * grid, most_side);
    const double middle = std::round(content.center().*axis / (grid / 2)) * (grid / 2);
    frame.min.*axis = middle - side / 2;
    frame.max.*axis = middle + side / 2;
  }
  return frame;
}

}  // namespace

Rect frame_around(const SeenPatches& seen) {
  if (!seen.particles.empty())
    return rounded_frame(with_scenery(box_of_effect(seen.particles), seen.scenery));
  return seen.scenery.empty() ? blank_frame : rounded_frame(box_of_effect(seen.scenery));
}

}  // namespace fxreel
