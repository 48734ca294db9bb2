#pragma once

#include <optional>
#include <vector>

#include "draw/picture.hpp"
#include "shutter/shutter.hpp"
#include "shutter/streaks.hpp"
#include "shutter/travel.hpp"

namespace fxreel {

/// One node of a picture, followed through the shutter's moments. Where they do not match one to one, it is
/// all the nodes between two that do.
struct NodeTrack {
  AtEachMoment<std::vector<const Node*>> nodes;
  Rect bounds = Rect::nothing();  // at all moments
  double travel = 0;              // finished pixels over the whole time; infinite if it is not known
  std::optional<Streaks> streaks;
  /// For each of `groups_in` the node, if it may be blurred there and the node be drawn once.
  std::vector<std::vector<NodeTrack>> groups;
};

/// What nodes are followed on.
struct TrackSetting {
  Rect screen;
  double pixel = 1;  // the side of a finished one
  TravelMeter& meter;
};

/// Matches nodes by their layers, and within a layer by their order.
std::vector<NodeTrack> tracks_of(const AtEachMoment<const Group*>& groups, const TrackSetting& setting);

/// The groups that a node draws through itself. `Content` is `Node::content`, const or not.
template <class Content>
auto groups_in(Content& content) {
  std::vector<decltype(std::get_if<Group>(&content))> groups;
  if (auto* group = std::get_if<Group>(&content)) groups = {group};
  if (auto* masked = std::get_if<Masked>(&content)) groups = {&masked->nodes, &masked->mask};
  if (auto* filtered = std::get_if<Filtered>(&content); filtered != nullptr && filtered->nodes)
    groups = {&*filtered->nodes};
  if (auto* offscreen = std::get_if<Offscreen>(&content)) {
    for (auto& source : offscreen->sources) groups.push_back(&source.nodes);
  }
  return groups;
}

}  // namespace fxreel
