#pragma once

#include "world/stage.hpp"

namespace fxreel {

/// A scene's frame as a screen of its own, which its shots fill. Only its proportions count.
Screen frame_as_screen(Vec2 canvas, CanvasFit fit, const Screen& screen);

}  // namespace fxreel
