#pragma once

#include "base/units.hpp"
#include "draw/filter.hpp"
#include "draw/rect_view.hpp"

namespace fxreel {

/// What a filter knows of the picture that it works on.
struct FilterView {
  RectView box;                     // its layer's own, or else the frame
  Vec2 size;                        // of that box, in points
  double pixels_per_point = 1;      // on the screen
  double pixels_per_own_point = 1;  // with its layer's scale and depth
  bool is_whole_scene = false;
  Seconds scene_time = 0;
  double frames_per_second = 1;
};

}  // namespace fxreel
