#pragma once

#include "base/units.hpp"
#include "import/godot/files/object.hpp"

namespace fxreel::godot {

/// How an animation's own time follows the scene's.
struct AnimationClock {
  enum class Loop { none, forward, ping_pong };

  static AnimationClock of(const Object& animation, double speed);
  /// In the scene's time, until it ends or repeats.
  Seconds lap() const { return length * (loop == Loop::ping_pong ? 2 : 1) / speed; }
  bool loops() const { return loop != Loop::none; }
  Seconds own_time(Seconds time) const;

  Seconds length = 1;
  double speed = 1;
  Loop loop = Loop::none;
};

/// What an animation does to one property.
struct Track {
  enum class Interpolation { discrete, nearest, linear, cubic, bezier };
  struct Key {
    Seconds time = 0;
    Variant value;
    double transition = 1;  // the easing of the way to the next key
    Vec2 handle_before;     // of a Bezier curve, from the key
    Vec2 handle_after;
    bool restarts = false;  // it is a call of `restart()`
  };

  /// At a time of the scene. Nothing while the saved value still holds.
  std::optional<Variant> at(Seconds time) const;
  /// The times in one lap of the scene at which it has a key and, where it changes gradually, up to `pieces`
  /// between each two.
  std::vector<Seconds> moments(int pieces) const;

  std::string node;                   // a path from the player's root
  std::vector<std::string> property;  // such as {"process_material", "color", "a"}
  std::vector<Key> keys;              // in order, and at least one
  AnimationClock clock;
  Interpolation interpolation = Interpolation::discrete;
  bool is_angle = false;  // takes the shorter way round
  bool wraps = false;     // from its last key to its first
  Generation generation = Generation::four;
};

/// The value and Bezier tracks of an `Animation`, and its calls of methods that only set a property.
std::vector<Track> tracks_of(const Object& animation, const AnimationClock& clock);

/// The animation of a `SpriteFrames` that an animated sprite shows. Null if there is none.
Object::Shared frames_shown_by(const Object& sprite);
/// One frame's texture, which may be null.
Object::Shared texture_of_frame(const Object& frames, int frame);
/// The frames of an animated sprite or of an `AnimatedTexture` in turn. Nothing for a single frame.
std::optional<Track> track_of_frames(const Object& sprite);
std::optional<Track> track_of_texture(const Object& texture);

}  // namespace fxreel::godot
