#pragma once

#include <string_view>

#include "base/image.hpp"

namespace fxreel {

enum class CanvasFit { expand, contain, cover };
constexpr std::string_view names_of(CanvasFit) { return "expand contain cover"; }

/// Margins that a device's notch, home bar or overscan may hide, in pixels.
struct Insets {
  double top = 0;
  double bottom = 0;
  double sides = 0;
};

struct Screen {
  PixelSize size;
  Insets insets;
};

/// All that the simulation knows of the output. It is in points, so a resolution cannot change it.
struct Stage {
  Rect frame;  // the part of the world that shows
  Rect safe_area;
  Rect window;  // the part of the world's plane under the whole output: the frame and any bars
};

Stage stage_for(Vec2 canvas, CanvasFit fit, const Screen& screen);

}  // namespace fxreel
