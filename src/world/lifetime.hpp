#pragma once

#include <limits>

#include "world/scene.hpp"

// What a layer's keys and those of its ancestors say about it over all time.

namespace fxreel {

/// When a layer is in the scene, in scene time.
struct Lifetime {
  static constexpr Seconds never = std::numeric_limits<Seconds>::infinity();

  Seconds clock_zero = 0;    // when its own clock reads 0
  Seconds appears = -never;  // the latest `start`
  Seconds begins = 0;        // when it is set going: without a `start`, once its parent's clock reads 0
  Seconds ends = never;      // the earliest `end`
  Seconds own_end = never;

  bool holds(Seconds time) const { return time >= appears && time < ends; }
};

Lifetime lifetime_of(const Scene& scene, LayerId id);

/// True only if its pose is the same at all times.
bool stands_still(const Scene& scene, LayerId id);
/// Whether it is a body or rides on one.
bool rides_on_a_body(const Scene& scene, LayerId id);
/// A path or beam, and the layers that its course depends on.
std::vector<LayerId> carriers_of_route(const Scene& scene, LayerId route);
bool route_rides_on_a_body(const Scene& scene, LayerId route);

bool descends_from(const Scene& scene, LayerId id, LayerId ancestor);
/// Whether its pose changes at once, as at a `hold` key, between two scene times.
bool jumps_between(const Scene& scene, LayerId id, Seconds from, Seconds to);

/// The same for one value, on its own clock.
template <class T>
bool jumps_between(const Animated<T>& value, Seconds from, Seconds to) {
  if (!value.has_keys()) return false;
  const Timeline& timeline = value.timeline();
  const std::vector<T>& values = value.key_values();
  const Seconds first = timeline.keys.front().time;
  const Repeat repeat = timeline.length() > 0 ? timeline.repeat : Repeat::none;
  const Seconds period = repeat == Repeat::loop ? timeline.length() : 2 * timeline.length();
  const auto passes = [&](Seconds since_first) {
    constexpr Seconds slack = 1e-9;  // rounding may put a jump on either side of a step's end
    const Seconds time = first + since_first;
    const Seconds latest =
        repeat == Repeat::none ? time : time + period * std::floor((to + slack - time) / period);
    return time <= to + slack && latest >= from - slack;
  };
  for (std::size_t i = 1; i < values.size(); ++i) {
    const Timeline::Key& key = timeline.keys[i];
    if (values[i] == values[i - 1] || (!key.ease.jumps() && key.time > timeline.keys[i - 1].time)) continue;
    if (passes(key.time - first) || (repeat == Repeat::ping_pong && passes(period - (key.time - first))))
      return true;
  }
  return repeat == Repeat::loop && !(values.front() == values.back()) && passes(period);
}

}  // namespace fxreel
