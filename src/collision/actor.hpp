#pragma once

#include "collision/collider.hpp"

namespace fxreel {

/// A circle that flies, holds on to surfaces and walks on them, in canvas space.
struct Actor {
  /// What acts on it in one step.
  struct Conditions {
    const Collider& collider;
    Seconds step_length = 0;
    Vec2 gravity;
    double drag = 0;
    double walk = 0;  // points a second, to its right as it stands
  };

  Vec2 position;
  Vec2 velocity;
  std::optional<Vec2> up;               // the normal of the surface that it touched last
  SegmentId support = SegmentId::none;  // what it holds on to
  std::optional<double> killed_at;      // a phase of the step

  /// Between two phases of the step.
  void move(const Conditions& conditions, double from, double to);
  void launch(Vec2 new_velocity);

 private:
  void fly(const Conditions& conditions, double from, double to);
  void get_clear(const Collider& collider, double phase);
  void hold_on(const Conditions& conditions, double from, double to);
  void stride(const Collider& collider, double distance, double phase);
  void cling(const Collider& collider, double reach, double phase);
  void take_hold(const Collider& collider, const Contact& contact);
};

}  // namespace fxreel
