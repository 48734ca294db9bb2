#pragma once

#include <functional>

#include "draw/picture.hpp"
#include "draw/projection.hpp"
#include "world/effect.hpp"

namespace fxreel {

class World;

/// Two shots at one time in the transition between them.
struct TransitionFrame {
  struct Side {
    /// Its nodes replace all that was in the frame, wherever the projection puts that.
    std::function<Group(const Projection&)> draw;
    bool opaque = true;
  };

  Side outgoing;
  Side incoming;
  bool opening = false;          // no shot comes before, and `outgoing` is the bare background
  EffectMoment moment;           // its progress stays within 0 to 1
  Rect frame;                    // on the canvas
  Rect pixels;                   // the same, in whole pixels
  Color background;              // behind both
  const World* world = nullptr;  // that plays them
  Seconds scene_time = 0;
  Seconds began = 0;  // in that scene time
};

/// The parameters and behaviour of one way from shot to shot. It has no state.
class Transition {
 public:
  virtual ~Transition() = default;

  virtual void describe(Table& /*table*/) {}
  /// Whether nothing is left of the outgoing shot at its end.
  virtual bool clears(Vec2 /*frame_size*/) const { return true; }
  /// What `inspect` adds to its entry, at a time since its start.
  virtual Value::Object inspect(Seconds /*time*/) const { return {}; }

  virtual Group draw(const TransitionFrame& transition_frame, const Projection& projection) const = 0;
};

struct TransitionType {
  std::string_view name;
  std::string_view sentence;
  Seconds duration = 0;   // its default; 0 for a type that takes no time, and so no keys
  std::string_view ease;  // its default
  std::function<std::unique_ptr<Transition>()> make;
};

}  // namespace fxreel
