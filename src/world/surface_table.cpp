#include "world/surface_table.hpp"

#include "world/world.hpp"

namespace fxreel {

SurfaceTable::SurfaceTable(const World& world) {
  const Scene& scene = world.scene();
  for (const LayerId id : scene.layer_ids()) {
    const Surface* surface = scene.layer(id).behaviour->traits().surface;
    if (surface == nullptr) continue;
    const bool moves =
        !stands_still(scene, id) || !std::ranges::all_of(surface->path, &Animated<Vec2>::is_constant);
    const auto number = static_cast<std::uint32_t>(entries_.size());
    entries_.push_back({id, surface, lifetime_of(scene, id), moves, surface->sides, segments_.size()});
    segments_.resize(segments_.size() + surface->segment_count());
    any_rides_on_a_body_ = any_rides_on_a_body_ || rides_on_a_body(scene, id);
    if (moves) {
      movers_.push_back(number);
    } else {
      place(world, number, 0, 0);
    }
  }
  fixed_ = SegmentIndex(segments_, segments_that(false));
  fixed_.add_shortcuts(segments_);
}

std::vector<SegmentId> SurfaceTable::segments_that(bool move) const {
  std::vector<SegmentId> ids;
  for (const Entry& entry : entries_) {
    for (std::size_t i = 0; entry.moves == move && i < entry.surface->segment_count(); ++i)
      ids.push_back(static_cast<SegmentId>(entry.first_segment + i));
  }
  return ids;
}

bool SurfaceTable::place(const World& world, std::uint32_t number, Seconds from, Seconds to) {
  Entry& entry = entries_[number];
  const Surface& surface = *entry.surface;
  const Seconds zero = entry.lifetime.clock_zero;
  // A jump sweeps nothing along.
  const bool jumps = jumps_between(world.scene(), entry.layer, from, to) ||
                     std::ranges::any_of(surface.path, [&](const Animated<Vec2>& point) {
                       return jumps_between(point, from - zero, to - zero);
                     });
  const Moment moment = world.moment(entry.layer, to);
  const auto after = surface.segments_at(moment.time, moment.pose);
  const Moment earlier = jumps ? moment : world.moment(entry.layer, from);
  const auto before = surface.segments_at(earlier.time, earlier.pose);
  entry.sides = on_canvas(surface.sides, moment.pose);
  entry.killed = !moment.present && entry.lifetime.holds(to) && rides_on_a_body(world.scene(), entry.layer);

  bool changed = false;
  for (std::size_t i = 0; i < after.size(); ++i) {
    const Segment placed = Segment::between(after[i][0], after[i][1], before[i][0], before[i][1], number);
    Segment& segment = segments_[entry.first_segment + i];
    changed = changed || placed.moves || segment.moves || placed.start != segment.start ||
              placed.end != segment.end;
    segment = placed;
    sharpest_turn_ = std::max(sharpest_turn_, placed.turn());
  }
  return changed;
}

void SurfaceTable::point_into(const Scene& scene) {
  for (Entry& entry : entries_) entry.surface = scene.layer(entry.layer).behaviour->traits().surface;
}

void SurfaceTable::update(const World& world) {
  const Seconds from = world.clock().time_of(world.step() - 1);
  const Seconds to = world.clock().time_of(world.step());
  sharpest_turn_ = 0;
  bool changed = false;
  for (const std::uint32_t number : movers_) changed = place(world, number, from, to) || changed;
  if (changed) moving_ = SegmentIndex(segments_, segments_that(true));
}

std::vector<ShadowCaster> SurfaceTable::shadow_casters(const Rect& area, const Moment& moment) const {
  std::vector<SegmentId> near;
  visit(Swath::over(area), [&](SegmentId id) {
    const Entry& entry = entries_[segment(id).surface];
    if (entry.surface->shadows && entry.exists_at(moment.scene_time)) near.push_back(id);
  });
  std::sort(near.begin(), near.end());
  std::vector<ShadowCaster> casters;
  casters.reserve(near.size());
  for (const SegmentId id : near) {
    const Segment& piece = segment(id);
    const Entry& entry = entries_[piece.surface];
    casters.push_back(
        {piece.start_at(moment.through_step), piece.end_at(moment.through_step), entry.sides, entry.layer});
  }
  return casters;
}

}  // namespace fxreel
