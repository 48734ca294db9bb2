#pragma once

#include <vector>

#include "surfaces/segment_index.hpp"
#include "surfaces/surface.hpp"
#include "world/lifetime.hpp"

namespace fxreel {

/// A piece of a surface at one moment, in canvas space. Neighbours share their end points exactly.
struct ShadowCaster {
  Vec2 start;
  Vec2 end;
  Sides sides = Sides::both;  // seen from `start` to `end`
  LayerId layer{};
};

/// Every surface of a world during its last step, in canvas space. Collision and shadows share it.
class SurfaceTable {
 public:
  struct Entry {
    LayerId layer{};
    const Surface* surface = nullptr;  // the scene's
    Lifetime lifetime;
    bool moves = false;
    Sides sides = Sides::both;  // on the canvas
    std::size_t first_segment = 0;
    bool killed = false;  // with the body that it rides on

    bool exists_at(Seconds time) const { return !killed && lifetime.holds(time); }
  };

  SurfaceTable() = default;
  explicit SurfaceTable(const World& world);

  /// Puts those that move where they are during the world's last step. Earlier steps do not matter.
  void update(const World& world);
  /// For a copy that goes to a world of another scene with the same surfaces.
  void point_into(const Scene& scene);
  std::size_t heap_bytes() const { return 2 * segments_.size() * sizeof(Segment); }  // with its trees
  bool any_rides_on_a_body() const { return any_rides_on_a_body_; }

  /// The pieces with `shadows` that may touch an area of the canvas, in the scene's order.
  std::vector<ShadowCaster> shadow_casters(const Rect& area, const Moment& moment) const;

  std::span<const Entry> entries() const { return entries_; }
  const Segment& segment(SegmentId id) const { return segments_[static_cast<std::size_t>(id)]; }

  bool may_touch(const Swath& swath) const {
    return fixed_.may_touch(swath) || moving_.may_touch(bent(swath));
  }
  template <class Visitor>
  void visit_fixed(const Swath& swath, const Visitor& visitor) const {
    fixed_.visit(swath, visitor);
  }
  template <class Visitor>
  void visit(const Swath& swath, const Visitor& visitor) const {
    fixed_.visit(swath, visitor);
    moving_.visit(bent(swath), visitor);
  }

 private:
  /// With room for a path that is straight in the coordinates of a turning segment.
  Swath bent(Swath swath) const {
    const double bend = sharpest_turn_ * (std::abs(swath.half_way.x) + std::abs(swath.half_way.y));
    swath.half_box = swath.half_box + Vec2{bend, bend};
    return swath;
  }

  /// Tells whether that changed any of its segments.
  bool place(const World& world, std::uint32_t number, Seconds from, Seconds to);
  std::vector<SegmentId> segments_that(bool move) const;

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> movers_;  // into `entries_`
  std::vector<Segment> segments_;
  SegmentIndex fixed_;
  SegmentIndex moving_;
  double sharpest_turn_ = 0;
  bool any_rides_on_a_body_ = false;
};

}  // namespace fxreel
