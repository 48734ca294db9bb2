#include "shutter/node_tracks.hpp"

#include <limits>
#include <map>
#include <utility>

#include "shutter/travel.hpp"

namespace fxreel {

namespace {

using Nodes = std::vector<const Node*>;

/// Neighbours that belong to one layer.
struct LayerRun {
  std::pair<std::string_view, int> name;  // with a count of the earlier runs of that layer
  Nodes nodes;
};

std::vector<LayerRun> layer_runs_of(const Group& group) {
  std::vector<LayerRun> runs;
  std::map<std::string_view, int> counts;
  for (const Node* node : flattened(group)) {
    if (runs.empty() || runs.back().name.first != node->layer)
      runs.push_back({{node->layer, counts[node->layer]++}, {}});
    runs.back().nodes.push_back(node);
  }
  return runs;
}

/// Whether it would make hard edges out of a blurred picture.
bool sharpens(const Node& node) {
  const auto* filtered = std::get_if<Filtered>(&node.content);
  if (filtered == nullptr) return false;
  const Filter& filter = filtered->filter;
  return (filter.kernel && std::holds_alternative<DilationKernel>(*filter.kernel)) ||
         std::ranges::any_of(filter.steps, [](const FilterStep& step) {
           return std::holds_alternative<filter_step::Threshold>(step) ||
                  std::holds_alternative<filter_step::Palette>(step) ||
                  std::holds_alternative<filter_step::GradientMap>(step);
         });
}

/// The size of the picture that one of a node's groups is drawn on.
Rect screen_within(const Node& node, std::size_t group, const Rect& screen) {
  const auto* offscreen = std::get_if<Offscreen>(&node.content);
  return offscreen != nullptr ? Rect{{}, offscreen->sources[group].size.as_vector()} : screen;
}

double fastest_of(const std::vector<NodeTrack>& tracks) {
  double most = 0;
  for (const NodeTrack& track : tracks) {
    most = std::max(most, track.travel);
    for (const std::vector<NodeTrack>& group : track.groups) most = std::max(most, fastest_of(group));
  }
  return most;
}

/// False if its groups do not match.
bool follow_groups(const AtEachMoment<const Node*>& nodes, const TrackSetting& setting, NodeTrack& track) {
  const std::size_t count = groups_in(nodes.front()->content).size();
  for (std::size_t i = 0; i < count; ++i) {
    AtEachMoment<const Group*> groups{};
    const Rect within = screen_within(*nodes.front(), i, setting.screen);
    for (std::size_t moment = 0; moment < shutter_moments; ++moment) {
      const std::vector<const Group*> own = groups_in(nodes[moment]->content);
      if (own.size() != count || screen_within(*nodes[moment], i, setting.screen) != within) return false;
      groups[moment] = own[i];
    }
    track.groups.push_back(tracks_of(groups, {within, setting.pixel, setting.meter}));
  }
  return true;
}

/// Sets its travel and its groups, for one that has a node at each moment.
void follow(const AtEachMoment<const Node*>& nodes, const TrackSetting& setting, NodeTrack& track) {
  const Node& middle = *nodes[shutter_moments / 2];
  if (std::ranges::all_of(nodes, [key = middle.key()](const Node* node) { return node->key() == key; }))
    return;
  std::array<double, shutter_moments - 1> steps{};
  double mean_shade = 0;
  for (std::size_t moment = 0; moment < shutter_moments; ++moment) {
    mean_shade += shade_of(*nodes[moment]) / shutter_moments;
    if (moment > 0)
      steps[moment - 1] = setting.meter.between(*nodes[moment - 1], *nodes[moment], setting.screen);
  }
  // A leap or two, as to the next picture of a flip-book, is no motion.
  std::ranges::sort(steps, std::greater());
  track.travel = steps[2] * shutter_moments / setting.pixel;
  constexpr double least_flash = 0.01;
  if (std::abs(shade_of(middle) - mean_shade) > least_flash || !follow_groups(nodes, setting, track)) {
    track.travel = std::numeric_limits<double>::infinity();
    track.groups.clear();
  } else if (sharpens(middle)) {
    for (const std::vector<NodeTrack>& group : std::exchange(track.groups, {}))
      track.travel = std::max(track.travel, fastest_of(group));
  }
}

NodeTrack track_of(AtEachMoment<Nodes> nodes, const TrackSetting& setting) {
  NodeTrack track{std::move(nodes)};
  AtEachMoment<const Node*> lone{};
  bool has_several = false;
  for (std::size_t moment = 0; moment < shutter_moments; ++moment) {
    for (const Node* node : track.nodes[moment]) {
      track.bounds.include(node->bounds);
      has_several = std::exchange(lone[moment], node) != nullptr || has_several;
    }
  }
  if (intersection(track.bounds, setting.screen).empty()) return track;
  if (!has_several && Streaks::can_follow(lone)) {
    track.travel = track.streaks.emplace(lone, setting.pixel).sharp_travel() / setting.pixel;
  } else if (!has_several && std::ranges::count(lone, nullptr) == 0) {
    follow(lone, setting, track);
  } else {
    track.travel = std::numeric_limits<double>::infinity();
  }
  return track;
}

void add_tracks(AtEachMoment<Nodes> nodes, const TrackSetting& setting, std::vector<NodeTrack>& tracks) {
  const std::size_t count = nodes.front().size();
  if (std::ranges::any_of(nodes, [count](const Nodes& each) { return each.size() != count; })) {
    tracks.push_back(track_of(std::move(nodes), setting));
    return;
  }
  for (std::size_t i = 0; i < count; ++i) {
    AtEachMoment<Nodes> one;
    for (std::size_t moment = 0; moment < shutter_moments; ++moment) one[moment] = {nodes[moment][i]};
    tracks.push_back(track_of(std::move(one), setting));
  }
}

}  // namespace

std::vector<NodeTrack> tracks_of(const AtEachMoment<const Group*>& groups, const TrackSetting& setting) {
  AtEachMoment<std::vector<LayerRun>> runs;
  AtEachMoment<std::map<std::pair<std::string_view, int>, std::size_t>> places;
  for (std::size_t moment = 0; moment < shutter_moments; ++moment) {
    runs[moment] = layer_runs_of(*groups[moment]);
    for (std::size_t i = 0; i < runs[moment].size(); ++i) places[moment].emplace(runs[moment][i].name, i);
  }

  std::vector<NodeTrack> tracks;
  AtEachMoment<std::size_t> next{};
  const auto add_up_to = [&](const AtEachMoment<std::size_t>& ends) {
    AtEachMoment<Nodes> nodes;
    for (std::size_t moment = 0; moment < shutter_moments; ++moment) {
      for (; next[moment] < ends[moment]; ++next[moment])
        std::ranges::copy(runs[moment][next[moment]].nodes, std::back_inserter(nodes[moment]));
    }
    add_tracks(std::move(nodes), setting, tracks);
  };
  for (const LayerRun& run : runs.front()) {
    AtEachMoment<std::size_t> found{};
    bool is_at_all = true;
    for (std::size_t moment = 0; moment < shutter_moments && is_at_all; ++moment) {
      const auto place = places[moment].find(run.name);
      is_at_all = place != places[moment].end() && place->second >= next[moment];
      if (is_at_all) found[moment] = place->second;
    }
    if (!is_at_all) continue;
    add_up_to(found);
    for (std::size_t& place : found) ++place;
    add_up_to(found);
  }
  AtEachMoment<std::size_t> ends{};
  std::ranges::transform(runs, ends.begin(), &std::vector<LayerRun>::size);
  add_up_to(ends);
  return tracks;
}

}  // namespace fxreel
