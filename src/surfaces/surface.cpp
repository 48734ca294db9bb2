#include "surfaces/surface.hpp"

namespace fxreel {

std::size_t Surface::segment_count() const {
  return path.size() + more_paths.corner_count - (loops() ? 0 : 1 + more_paths.all().size());
}

std::vector<std::vector<Vec2>> Surface::paths_at(Seconds time) const {
  std::vector<std::vector<Vec2>> paths(1);
  paths.front().reserve(path.size());
  for (const Animated<Vec2>& corner : path) paths.front().push_back(corner.at(time));
  paths.insert(paths.end(), more_paths.all().begin(), more_paths.all().end());
  return paths;
}

std::vector<std::array<Vec2, 2>> Surface::segments_at(Seconds time, const Transform& pose) const {
  std::vector<std::array<Vec2, 2>> segments;
  segments.reserve(segment_count());
  for (std::vector<Vec2>& corners : paths_at(time)) {
    for (Vec2& corner : corners) corner = pose.point(at_depth(corner)).xy();
    for (std::size_t i = 1; i < corners.size(); ++i) segments.push_back({corners[i - 1], corners[i]});
    if (loops()) segments.push_back({corners.back(), corners.front()});
  }
  return segments;
}

}  // namespace fxreel
