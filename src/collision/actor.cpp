#include "collision/actor.hpp"

#include "collision/flight.hpp"

namespace fxreel {
namespace {

using Fate = Collision::Fate;

Vec2 right_of(Vec2 up) { return -left_of(up); }

}  // namespace

void Actor::launch(Vec2 new_velocity) {
  velocity = new_velocity;
  support = SegmentId::none;
}

void Actor::move(const Conditions& conditions, double from, double to) {
  if (killed_at || to <= from) return;
  if (support != SegmentId::none) {
    const Response response = conditions.collider.response_to(support);
    const bool holds = response == Response::stick || (response != Response::none && conditions.walk != 0);
    if (holds) return hold_on(conditions, from, to);
    // It has stopped walking, or its surface has gone.
    launch(conditions.collider.velocity_on(support, position, from));
  }
  fly(conditions, from, to);
}

void Actor::fly(const Conditions& conditions, double from, double to) {
  get_clear(conditions.collider, from);
  const Flight flight((to - from) * conditions.step_length, conditions.drag);
  const Vec3 push = at_depth(conditions.gravity);
  Motion motion{at_depth(position),
                at_depth(position) + flight.travel(at_depth(velocity), push),
                at_depth(velocity),
                flight.velocity_after(at_depth(velocity), push),
                from,
                to,
                push,
                conditions.drag};
  Collision collision;
  conditions.collider.resolve(motion, collision);
  position = motion.end.xy();
  velocity = motion.end_velocity.xy();
  if (collision.fate == Fate::flying) return;
  up = collision.last.normal;
  if (collision.fate == Fate::killed) killed_at = collision.last.phase;
  if (collision.fate == Fate::stuck || (collision.fate == Fate::resting && conditions.walk != 0))
    support = collision.last.segment;
}

/// Moves it out of any surface that it was placed in, to the side of its centre.
void Actor::get_clear(const Collider& collider, double phase) {
  constexpr int most_pushes = 16;  // in a corner, each wall pushes it a little into the other
  for (int i = 0; i < most_pushes; ++i) {
    const std::optional<Contact> contact = collider.nearest_contact(position, phase, -skin, SegmentId::none);
    if (!contact || collider.response_to(contact->segment) == Response::kill) return;
    // It may be on its way up through a one-sided surface.
    if (collider.is_one_sided(contact->segment) && dot(velocity, contact->normal) > 0) return;
    position = position + contact->normal * contact->overlap;
  }
}

void Actor::hold_on(const Conditions& conditions, double from, double to) {
  const Collider& collider = conditions.collider;
  const Segment& segment = collider.segment(support);
  if (segment.moves) position = collider.farthest_towards(position, segment.carried(position, from, to));
  cling(collider, collider.clearance(), to);

  // Strides that are short beside its radius follow the arc around a corner closely.
  constexpr double most_strides = 256;
  const double distance = conditions.walk * (to - from) * conditions.step_length;
  const double strides = std::min(std::ceil(std::abs(distance) * 16 / collider.clearance()), most_strides);
  for (int i = 0; i < static_cast<int>(strides) && support != SegmentId::none; ++i)
    stride(collider, distance / strides, to);
  if (killed_at) return;
  velocity = right_of(*up) * conditions.walk;
  if (support != SegmentId::none) velocity = velocity + collider.velocity_on(support, position, to);
}

void Actor::stride(const Collider& collider, double distance, double phase) {
  constexpr int most_turns = 4;
  const double reach = std::abs(distance) + skin;
  for (int i = 0; i < most_turns && support != SegmentId::none; ++i) {
    const Vec2 target = position + right_of(*up) * distance;
    const std::optional<Contact> wall = collider.first_contact(position, target, phase, phase);
    if (!wall) {
      position = target;
      return cling(collider, reach, phase);
    }
    position = wall->position;
    distance *= 1 - wall->amount;
    take_hold(collider, *wall);
  }
}

/// Stands it on the nearest surface, or lets go if none is within reach.
void Actor::cling(const Collider& collider, double reach, double phase) {
  const std::optional<Contact> contact = collider.nearest_contact(position, phase, reach, support);
  support = SegmentId::none;
  if (!contact) return;
  if (std::abs(contact->overlap) > rounding) position = position + contact->normal * contact->overlap;
  take_hold(collider, *contact);
}

void Actor::take_hold(const Collider& collider, const Contact& contact) {
  const bool deadly = collider.response_to(contact.segment) == Response::kill;
  if (deadly) killed_at = contact.phase;
  support = deadly ? SegmentId::none : contact.segment;
  up = contact.normal;
}

}  // namespace fxreel
