#include "collision/ray_cast.hpp"

#include "surfaces/sweep.hpp"

namespace fxreel {

double free_share(const World& world, Seconds time, Vec2 from, Vec2 to,
                  const std::function<bool(LayerId)>& stops) {
  double share = 1;
  const auto meet = [&](Vec2 start, Vec2 end, Sides sides) {
    const double slant = cross(to - from, end - start);
    if (slant == 0 || side_met(cross(end - start, from - start), sides) == 0) return;
    const double along_ray = cross(start - from, end - start) / slant;
    const double along_surface = cross(start - from, to - from) / slant;
    // Nothing slips through the corner between two pieces.
    if (along_ray > rounding && along_surface >= -rounding && along_surface <= 1 + rounding)
      share = std::min(share, along_ray);
  };
  const SurfaceTable& table = world.surfaces();
  const auto counts = [&](const SurfaceTable::Entry& entry) {
    return entry.lifetime.holds(time) && stops(entry.layer);
  };
  table.visit_fixed(Swath::along(from, to, skin), [&](SegmentId id) {
    const Segment& segment = table.segment(id);
    if (const SurfaceTable::Entry& entry = table.entries()[segment.surface]; counts(entry))
      meet(segment.start, segment.end, entry.sides);
  });
  for (const SurfaceTable::Entry& entry : table.entries()) {
    if (!entry.moves || !counts(entry)) continue;
    const Moment moment = world.moment(entry.layer, time);
    if (!moment.present) continue;
    for (const auto& [start, end] : entry.surface->segments_at(moment.time, moment.pose))
      meet(start, end, on_canvas(entry.surface->sides, moment.pose));
  }
  return share;
}

}  // namespace fxreel
