#include "scene/frame_around.hpp"

#include <algorithm>
#include <cmath>
#include <map>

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

/// Particles that pile up hide each other, so a dense core counts for less against what leaves it.
Rect box_as_seen(Patches patches) {
  constexpr double cells_a_side = 16;
  constexpr double most_growth = 0.2;  // on each side
  const Rect core = box_without_strays(patches);
  const double cell = longer_side(core) / cells_a_side;
  const auto cell_of = [cell](const SeenPatch& patch) {
    return std::pair(std::floor(patch.box.center().x / cell), std::floor(patch.box.center().y / cell));
  };
  std::map<std::pair<double, double>, double> piles;
  for (const SeenPatch& patch : patches) piles[cell_of(patch)] += patch.weight;
  for (SeenPatch& patch : patches) patch.weight /= std::sqrt(piles[cell_of(patch)]);
  return intersection(box_without_strays(patches), core.grown(core.size() * most_growth));
}

/// Leaves those whose middles lie in the weightiest stretch of some length. An even stream is shown where it
/// starts, which is where the first patch lies.
void crop(Patches& patches, Axis axis, double length) {
  constexpr double favour_for_start = 1.3;
  const auto middle = [axis](const Rect& box) { return box.center().*axis; };
  const std::vector<Mark> marks = marks_of(patches, middle);
  const double start = middle(patches.front().box);
  Mark best{marks.front().at, 0};
  double weight = 0;
  for (std::size_t first = 0, last = 0; last < marks.size(); ++last) {
    weight += marks[last].weight;
    while (marks[last].at - marks[first].at > length) weight -= marks[first++].weight;
    const double merit =
        weight * (marks[first].at <= start && start <= marks[last].at ? favour_for_start : 1);
    if (merit > best.weight) best = {marks[first].at, merit};
  }
  std::erase_if(patches, [&](const SeenPatch& patch) {
    return middle(patch.box) < best.at || middle(patch.box) - best.at > length;
  });
}

Rect box_of_effect(Patches patches, double longest) {
  const Rect whole = box_as_seen(patches);
  if (longer_side(whole) <= longest) return whole;
  for (const Axis axis : {&Vec2::x, &Vec2::y}) crop(patches, axis, longest);
  return box_as_seen(std::move(patches));
}

/// A few specks that fall a long way would be lost in a frame that held them all.
double room_for_particles(const SeenPatches& seen) {
  constexpr double least_room = 320;
  constexpr double most_particles_a_side = 100;
  constexpr double least_cover = 0.001;
  double weight = 0;
  double area = 0;
  for (const SeenPatch& patch : seen.particles) {
    weight += patch.weight;
    area += patch.weight * longer_side(patch.box);
  }
  const double by_size = most_particles_a_side * area / weight;
  const double by_number = std::sqrt(area / std::max(seen.moments, 1) / least_cover);
  return std::clamp(std::max(by_size, by_number), least_room, most_content);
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
    return rounded_frame(with_scenery(box_of_effect(seen.particles, room_for_particles(seen)), seen.scenery));
  return seen.scenery.empty() ? blank_frame : rounded_frame(box_of_effect(seen.scenery, most_content));
}

}  // namespace fxreel
