#pragma once

#include "base/units.hpp"
#include "draw/filter.hpp"
#include "draw/kernels.hpp"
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
  RectView own;                        // its layer's space, in which the unit square is a point wide
  Rect extent;                         // in that space: the layer's box, or else the frame
  PixelGrid grid;                      // of the last `pixelate` before it, or else of points
  bool has_palette = false;            // one before it has chosen the colours
  Vec2 canvas_origin;                  // its pixel
  double pixels_per_canvas_point = 1;  // through the camera, for a layer in the world

  /// The pixels that a way in the layer's space covers near its origin.
  Vec2 pixels_along(Vec2 way) const {
    Projected origin = own.at({});
    origin.w = std::max(origin.w, nearest_w);
    return origin.pixels_along(own.at(way) - own.at({}));
  }
};

}  // namespace fxreel
