#include "collision/collider.hpp"

#include <algorithm>

#include "world/world.hpp"

namespace fxreel {
namespace {

using Fate = Collision::Fate;

/// In one step. What is left of a step after so many is spent standing still.
constexpr int most_contacts = 64;

/// A vector made shorter, down to nothing.
Vec3 shortened(Vec3 vector, double by) {
  if (by <= 0) return vector;
  const double size = length(vector);
  return size > by ? vector * (1 - by / size) : Vec3{};
}

Vec2 unit(Vec2 vector) { return vector * (1 / length(vector)); }

}  // namespace

Collider::Collider(const Step& step, const Collide& collide, double radius)
    : table_(step.world.surfaces()),
      scene_(step.world.scene()),
      with_all_(collide.with_all),
      // A layer that is warming up meets the surfaces that will be there when it starts.
      time_(std::max(mix(step.from, step.to, 0.5), lifetime_of(scene_, step.layer).begins)),
      step_length_(step.to - step.from),
      clearance_(radius + skin) {
  if (step.world.layer(step.layer).traits().stage == StepStage::bodies) body_ = step.layer;
  named_.reserve(collide.named.size());
  for (const Collide::Named& named : collide.named) named_.emplace_back(named.surface.id, &named.meeting);
  std::ranges::sort(named_);
}

const Meeting* Collider::meeting_with(LayerId surface) const {
  static constexpr Meeting as_the_surface_says;
  // Of two names for one surface, the later wins.
  const auto after = std::ranges::upper_bound(named_, surface, {}, &NamedMeeting::first);
  if (after != named_.begin() && std::prev(after)->first == surface) return std::prev(after)->second;
  return with_all_ ? &as_the_surface_says : nullptr;
}

[[gnu::noinline]] Collider::Material Collider::work_out_material(std::uint32_t number) const {
  const SurfaceTable::Entry& entry = table_.entries()[number];
  const Meeting* meeting = meeting_with(entry.layer);
  if (meeting == nullptr || !entry.exists_at(time_) || (body_ && descends_from(scene_, entry.layer, *body_)))
    return {.surface = number};
  const Surface& surface = *entry.surface;
  const Seconds own_time = time_ - entry.lifetime.clock_zero;
  return {number, meeting->response.value_or(surface.response), entry.sides,
          meeting->restitution.value_or(surface.restitution.at(own_time)),
          meeting->friction.value_or(surface.friction.at(own_time))};
}

inline std::optional<Touch> Collider::touch_of(SegmentId id, Vec2 start, Vec2 end, double from,
                                               double to) const {
  const Segment& piece = segment(id);
  const Material material = material_of(id);
  if (material.response == Response::none) return std::nullopt;
  return sweep(piece.to_own(start, from), piece.to_own(end, to), clearance_, piece.length, material.sides);
}

std::optional<Contact> Collider::first_contact(Vec2 start, Vec2 end, double from, double to) const {
  SegmentId first = SegmentId::none;
  Touch touch{2, {}};
  table_.visit(Swath::along(start, end, clearance_), [&](SegmentId id) {
    const std::optional<Touch> found = touch_of(id, start, end, from, to);
    if (!found || std::pair(touch.amount, first) < std::pair(found->amount, id)) return;
    first = id;
    touch = *found;
  });
  if (first == SegmentId::none) return std::nullopt;

  const Segment& piece = segment(first);
  const double phase = mix(from, to, touch.amount);
  const Vec2 own = mix(piece.to_own(start, from), piece.to_own(end, to), touch.amount);
  const double overlap = clearance_ - dot(offset_from_segment(own, piece.length), touch.normal);
  Contact contact{first,
                  touch.amount,
                  phase,
                  mix(start, end, touch.amount),
                  piece.direction_from_own(touch.normal, phase),
                  std::max(overlap, 0.0)};
  if (piece.moves) {
    contact.position = farthest_towards(start, piece.from_own(own, phase));
    contact.normal = unit(contact.normal);
  }
  return contact;
}

std::optional<Contact> Collider::nearest_contact(Vec2 center, double phase, double reach,
                                                 SegmentId preferred) const {
  constexpr double preference = 1e-6;  // points
  std::optional<Contact> nearest;
  std::pair least(clearance_ + reach, SegmentId::none);
  table_.visit(Swath::along(center, center, clearance_ + reach), [&](SegmentId id) {
    const Segment& piece = segment(id);
    const Vec2 own = piece.to_own(center, phase);
    const double side = side_met(own.y, material_of(id).sides);
    const Vec2 offset = offset_from_segment(own, piece.length);
    const double distance = length(offset);
    const std::pair rank(id == preferred ? distance - preference : distance, id);
    if (side == 0 || response_to(id) == Response::none || least < rank) return;
    least = rank;
    const Vec2 normal = unit(piece.direction_from_own(distance > rounding ? offset : Vec2{0, side}, phase));
    nearest = Contact{id, 0, phase, center, normal, clearance_ - distance};
  });
  return nearest;
}

Vec2 Collider::farthest_towards(Vec2 start, Vec2 end) const {
  double amount = 1;
  table_.visit_fixed(Swath::along(start, end, clearance_), [&](SegmentId id) {
    if (const std::optional<Touch> touch = touch_of(id, start, end, 1, 1))
      amount = std::min(amount, touch->amount);
  });
  return amount == 1 ? end : mix(start, end, amount);
}

Vec2 Collider::velocity_on(SegmentId id, Vec2 point, double phase) const {
  const Segment& piece = segment(id);
  if (!piece.moves) return {};
  const Vec2 own = piece.to_own(point, phase);
  return (piece.from_own(own, 1) - piece.from_own(own, 0)) * (1 / step_length_);
}

void Collider::ride_on(Motion& motion, const Contact& contact) const {
  const Vec2 start = motion.start.xy();
  const Segment& piece = segment(contact.segment);
  const Vec2 end =
      piece.moves ? farthest_towards(start, piece.carried(start, motion.from, motion.to)) : start;
  motion.end = at_depth(end, motion.start.z);
}

Fate Collider::respond(Motion& motion, const Contact& contact) const {
  const Material material = material_of(contact.segment);
  const Vec3 carrying = at_depth(velocity_on(contact.segment, contact.position, contact.phase));
  if (material.response == Response::kill) {
    motion.end = motion.start;
    motion.end_velocity = motion.start_velocity;
    return Fate::killed;
  }
  if (material.response == Response::stick) {
    ride_on(motion, contact);
    motion.start_velocity = motion.end_velocity = carrying;
    return Fate::stuck;
  }

  // From here on, velocities are relative to the surface.
  const Vec3 normal = at_depth(contact.normal);
  const Vec3 arriving = motion.start_velocity - carrying;
  const double rising = dot(arriving, normal);
  const double restitution = material.response == Response::bounce ? material.restitution : 0;
  const double pressing = std::max(0.0, -dot(motion.push, normal));
  double leaving = std::max(rising, -rising * restitution);
  const bool rests = leaving <= pressing * step_length_;  // a hop of under two steps would only jitter
  if (rests) leaving = 0;
  const Vec3 sliding = shortened(arriving - normal * rising, material.friction * (leaving - rising));
  const Vec3 velocity = sliding + normal * leaving;

  const Seconds left = (motion.to - motion.from) * step_length_;
  Vec3 gain = (motion.push - (velocity + carrying) * motion.drag) * left;
  if (motion.drag > 0) gain = gain * (1 / (1 + motion.drag * left));  // implicit, so stable at any drag
  Vec3 later = velocity + gain;
  if (const double sinking = -dot(later, normal); rests && sinking > 0)
    later = shortened(later + normal * sinking, material.friction * sinking);

  Vec3 end = motion.start + (velocity + later) * (left / 2);
  if (contact.overlap > rounding) end = end + normal * contact.overlap;
  motion.end = at_depth(segment(contact.segment).carried(end.xy(), motion.from, motion.to), end.z);
  motion.start_velocity = velocity + carrying;
  motion.end_velocity = later + carrying;
  return rests ? Fate::resting : Fate::flying;
}

/// Where each of two surfaces would send it into the other, it keeps to both. False if it cannot.
bool Collider::wedge(Motion& motion, const Contact& earlier, const Contact& contact) const {
  const Vec2 start = motion.start.xy();
  const auto advance_of = [&](const Contact& side) {
    return dot(segment(side.segment).carried(start, motion.from, motion.to) - start, side.normal);
  };
  const double first = advance_of(earlier);
  if (dot(motion.end.xy() - start, earlier.normal) >= first - rounding) return true;

  constexpr double narrowest = 0.02;  // a sine; a narrower wedge that closes would shoot it out
  const double opening = cross(earlier.normal, contact.normal);
  const bool open = std::abs(opening) >= narrowest;
  const Vec2 way =
      open ? (left_of(earlier.normal) * advance_of(contact) - left_of(contact.normal) * first) * (1 / opening)
           : Vec2{};
  const Seconds left = (motion.to - motion.from) * step_length_;
  const Vec2 velocity = left > 0 ? way * (1 / left) : Vec2{};
  motion.end = at_depth(start + way, motion.end.z);
  motion.start_velocity = motion.end_velocity = at_depth(velocity, motion.end_velocity.z);
  return open;
}

[[gnu::flatten]] bool Collider::resolve(Motion& motion, Collision& collision) const {
  for (int count = 0; count < most_contacts; ++count) {
    const std::optional<Contact> contact =
        first_contact(motion.start.xy(), motion.end.xy(), motion.from, motion.to);
    if (!contact) return count > 0;
    motion.start = at_depth(contact->position, mix(motion.start.z, motion.end.z, contact->amount));
    motion.start_velocity = mix(motion.start_velocity, motion.end_velocity, contact->amount);
    motion.from = contact->phase;
    const Fate fate = respond(motion, *contact);

    constexpr double at_once = 1e-4;  // of the way
    const bool pinched =
        count > 0 && collision.fate == Fate::resting && fate == Fate::resting && contact->amount < at_once;
    const bool jammed = pinched && !wedge(motion, collision.last, *contact);
    if (count == 0) collision.first = {motion.start, motion.start_velocity, contact->normal, contact->phase};
    collision.fate = fate;
    collision.last = *contact;
    if (fate == Fate::killed || fate == Fate::stuck) return true;
    if (jammed) break;
  }
  ride_on(motion, collision.last);
  motion.end_velocity = motion.start_velocity;
  return true;
}

}  // namespace fxreel
