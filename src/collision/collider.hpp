#pragma once

#include <array>
#include <utility>

#include "collision/collide.hpp"
#include "surfaces/sweep.hpp"
#include "world/surface_table.hpp"

namespace fxreel {

/// A movement within one step, in canvas space. A phase is 0 at the step's start and 1 at its end.
struct Motion {
  Vec3 start;
  Vec3 end;
  Vec3 start_velocity;
  Vec3 end_velocity;
  double from = 0;  // phases
  double to = 1;
  Vec3 push;  // the acceleration, but for drag
  double drag = 0;
};

struct Contact {
  SegmentId segment = SegmentId::none;
  double amount = 0;  // of the way
  double phase = 0;
  Vec2 position;  // of the centre
  Vec2 normal;    // a unit vector away from the surface
  double overlap = 0;
};

struct Impact {
  Vec3 position;
  Vec3 velocity;  // just after it
  Vec2 normal;
  double phase = 0;
};

/// What became of a motion.
struct Collision {
  enum class Fate { flying, resting, stuck, killed };

  Fate fate = Fate::flying;
  Impact first;
  Contact last;
};

/// The surfaces as one layer meets them in one step. It moves circles; a particle is one of radius 0.
class Collider {
 public:
  Collider(const Step& step, const Collide& collide, double radius);

  /// Quick, and false only if `resolve` would find nothing. A call would cost more than the test.
  [[gnu::always_inline]] bool may_touch(Vec2 from, Vec2 to) const {
    return table_.may_touch(Swath::along(from, to, clearance_));
  }
  /// Corrects the end of a motion, and its velocity there. If it meets no surface, this is false and changes
  /// nothing. A caller with many particles reuses one `collision`, since making it is a large part of the
  /// cost.
  bool resolve(Motion& motion, Collision& collision) const;

  std::optional<Contact> first_contact(Vec2 start, Vec2 end, double from, double to) const;
  /// The nearest surface within a further `reach`. Of equally near ones, `preferred` wins.
  std::optional<Contact> nearest_contact(Vec2 center, double phase, double reach, SegmentId preferred) const;
  /// As far along a line as the surfaces that never move allow.
  Vec2 farthest_towards(Vec2 start, Vec2 end) const;

  const Segment& segment(SegmentId id) const { return table_.segment(id); }
  /// `none` for a surface that is absent or that this layer ignores.
  Response response_to(SegmentId id) const { return material_of(id).response; }
  bool is_one_sided(SegmentId id) const { return material_of(id).sides != Sides::both; }
  /// Of a point that is fixed to a segment.
  Vec2 velocity_on(SegmentId id, Vec2 point, double phase) const;
  double clearance() const { return clearance_; }

 private:
  using NamedMeeting = std::pair<LayerId, const Meeting*>;

  struct Material {
    std::uint32_t surface = ~0U;  // its place in the table
    Response response = Response::none;
    Sides sides = Sides::both;
    double restitution = 0;
    double friction = 0;
  };

  /// Worked out only for the surfaces that something comes near, as a scene may have thousands.
  Material material_of(SegmentId id) const {
    const std::uint32_t surface = segment(id).surface;
    Material& recent = recent_materials_[surface % recent_materials_.size()];
    if (recent.surface != surface) recent = work_out_material(surface);
    return recent;
  }
  Material work_out_material(std::uint32_t number) const;
  /// Null for a surface that this layer ignores.
  const Meeting* meeting_with(LayerId surface) const;
  std::optional<Touch> touch_of(SegmentId id, Vec2 start, Vec2 end, double from, double to) const;
  /// These take a motion that starts at the contact.
  Collision::Fate respond(Motion& motion, const Contact& contact) const;
  void ride_on(Motion& motion, const Contact& contact) const;
  bool wedge(Motion& motion, const Contact& earlier, const Contact& contact) const;

  const SurfaceTable& table_;
  const Scene& scene_;
  std::optional<LayerId> body_;  // which does not meet what rides on it
  bool with_all_;
  std::vector<NamedMeeting> named_;  // sorted
  mutable std::array<Material, 32> recent_materials_;
  Seconds time_;
  Seconds step_length_;
  double clearance_;  // the radius and the skin
};

}  // namespace fxreel
