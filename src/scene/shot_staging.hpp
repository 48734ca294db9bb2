#pragma once

#include "sim/stage.hpp"

namespace fxreel {

/// The part of the output that a scene fills. A shot fills the frame of the scene that plays it.
struct SceneViewport {
  Screen screen;                // of that part; only its proportions count
  Rect output{{0, 0}, {1, 1}};  // all of the output, in fractions of that part

  Stage stage_of(Vec2 canvas, CanvasFit fit) const;
  /// For the shots of a scene that fills this one.
  SceneViewport inside(Vec2 canvas, CanvasFit fit) const;
};

}  // namespace fxreel
