#include "import/tiled/path_joining.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace fxreel {
namespace {

std::pair<double, double> sort_key(Vec2 point) { return {point.x, point.y}; }

bool runs_straight(Vec2 from, Vec2 through, Vec2 to) {
  return dot(through - from, to - through) > 0 &&
         std::abs(cross(through - from, to - from)) <= 0.5 * length(to - from);
}

void extend_path(Polyline& path, Vec2 corner) {
  if (!path.empty() && path.back() == corner) return;
  if (path.size() >= 2 && runs_straight(path[path.size() - 2], path.back(), corner)) path.pop_back();
  path.push_back(corner);
}

void file_path(Polyline path, JoinedPaths& joined) {
  if (path.size() < 2) return;
  if (path.size() < 4 || path.front() != path.back()) return joined.lines.push_back(std::move(path));
  path.pop_back();
  if (path.size() > 3 && runs_straight(path.back(), path[0], path[1])) path.erase(path.begin());
  joined.loops.push_back(std::move(path));
}

}  // namespace

JoinedPaths join_edges(std::vector<DirectedEdge> edges) {
  const auto both_ends = [](const DirectedEdge& edge) {
    return std::pair(sort_key(edge.start), sort_key(edge.end));
  };
  const auto start_of = [](const DirectedEdge& edge) { return sort_key(edge.start); };
  std::ranges::sort(edges, {}, both_ends);
  std::vector<bool> taken(edges.size());
  const auto next_from = [&](Vec2 point) {
    auto i = static_cast<std::size_t>(std::ranges::lower_bound(edges, sort_key(point), {}, start_of) -
                                      edges.begin());
    while (i < edges.size() && edges[i].start == point && taken[i]) ++i;
    return i < edges.size() && edges[i].start == point ? i : edges.size();
  };
  JoinedPaths joined;
  for (std::size_t first = 0; first < edges.size(); ++first) {
    if (taken[first]) continue;
    Polyline path{edges[first].start};
    for (std::size_t i = first; i < edges.size(); i = next_from(path.back())) {
      taken[i] = true;
      extend_path(path, edges[i].end);
      if (path.back() == path.front()) break;
    }
    file_path(std::move(path), joined);
  }
  return joined;
}

JoinedPaths join_lines(const std::vector<Polyline>& lines) {
  std::map<std::pair<double, double>, std::vector<std::size_t>> ending_at;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    for (const Vec2 end : {lines[i].front(), lines[i].back()}) ending_at[sort_key(end)].push_back(i);
  }
  std::vector<bool> taken(lines.size());
  const auto take = [&](std::size_t i, Polyline& path) {
    taken[i] = true;
    Polyline line = lines[i];
    if (line.front() != path.back()) std::reverse(line.begin(), line.end());
    for (const Vec2 corner : line) extend_path(path, corner);
  };
  const auto grow = [&](Polyline& path) {
    while (path.back() != path.front()) {
      std::vector<std::size_t>& here = ending_at[sort_key(path.back())];
      while (!here.empty() && taken[here.back()]) here.pop_back();
      if (here.empty()) break;
      take(here.back(), path);
    }
  };
  JoinedPaths joined;
  for (std::size_t first = 0; first < lines.size(); ++first) {
    if (taken[first]) continue;
    Polyline path{lines[first].front()};
    take(first, path);
    for (int end = 0; end < 2; ++end) {
      grow(path);
      std::reverse(path.begin(), path.end());
    }
    file_path(std::move(path), joined);
  }
  return joined;
}

}  // namespace fxreel
