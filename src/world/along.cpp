#include "world/along.hpp"

#include "base/maths.hpp"
#include "world/world.hpp"

namespace fxreel {

void Along::describe(Table& table) {
  table.add("path", path, "What it travels along.").required();
  table.add("progress", progress,
            "How far along it is, as a share of the length. A closed path goes round again past 1.");
  table.add("turn", turn, "Points its +x the way that the path runs.");
}

Transform Along::pose_at(const World& world, Seconds time, Seconds scene_time) const {
  const Waypoint point = world.layer(path.id).waypoint(world.moment(path.id, scene_time), progress.at(time));
  return Transform::from(point.position, {0, 0, maths::angle_of(point.heading.xy())}, {1, 1, 1});
}

}  // namespace fxreel
