#pragma once

#include <vector>

#include "param/ease.hpp"

namespace fxreel {

enum class Repeat { none, loop, ping_pong };
constexpr std::string_view names_of(Repeat) { return "none loop ping_pong"; }

enum class Curve { straight, smooth };
constexpr std::string_view names_of(Curve) { return "straight smooth"; }

/// When the keyframes of a value fall: all of an animation but the values, whatever their type.
struct Timeline {
  struct Key {
    Seconds time = 0;
    Ease ease;  // of the way to this key
  };

  /// A moment between key `span` and the next.
  struct Cursor {
    std::size_t span = 0;
    double amount = 0;      // eased; 0 at the first of the two keys and 1 at the second
    bool backward = false;  // on the way back of a ping-pong
  };

  /// Needs two keys or more. Before the first key, and after the last without repeat, time stands still.
  Cursor locate(Seconds time) const;
  Seconds length() const { return keys.back().time - keys.front().time; }

  /// Reads `{"keys": ..., "repeat": ..., "curve": ...}` and returns each key's unread value.
  std::vector<const Value*> read(const Value& object, Reader& reader);
  /// The shape of that object around values of the given shape.
  static Shape shape(const Shape& value);

  std::vector<Key> keys;
  Repeat repeat = Repeat::none;
  Curve curve = Curve::straight;
};

}  // namespace fxreel
