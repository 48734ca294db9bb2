#pragma once

#include <functional>

#include "base/color.hpp"
#include "param/range.hpp"
#include "param/value.hpp"

namespace fxreel {

// What the importers of engines' effects share in writing a scene's values.

/// Its ends may come in either order.
Value written(Range range);
Value written(Vec3 vector);
/// Within 0 to 1.
Value written(Color color);

/// A curve over a life, from 0 to 1, with few keys that stay close to a function and keep its jumps.
Value written_curve(const std::function<double(double)>& curve);
Value written_ramp(const std::function<Color(double)>& ramp);

/// A scene's duration: until the effect's last particle has gone or, for one that never ends, long enough to
/// settle and go on for a while.
Seconds shown_duration(std::optional<Seconds> last_death, Seconds settling_time);

}  // namespace fxreel
