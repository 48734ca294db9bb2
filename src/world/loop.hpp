#pragma once

#include <cstdint>
#include <optional>

#include "base/frame_rate.hpp"
#include "base/units.hpp"

namespace fxreel {

/// A scene's duration as one lap of a loop, which holds a whole number of frames and of steps.
struct Loop {
  /// An output time as the scene sees it.
  struct Place {
    std::int64_t lap = 0;
    OutputTime time;  // from 0 up to the duration, which is excluded
  };

  Seconds duration = 0;  // output time
  FrameRate fps;
  FrameNumber frames = 0;
  StepNumber steps = 0;
  double step_rate = 0;                    // near the scene's own
  std::optional<LayerId> carried_surface;  // the first that rides on a body, and so never repeats

  /// In scene time, and exactly the end of the lap's last step.
  Seconds period() const { return static_cast<double>(steps) / step_rate; }
  /// The frames share the duration evenly, so the clock runs a little slow if it is no whole number of them.
  Place place_of(OutputTime time) const;
};

}  // namespace fxreel
