#pragma once

#include "scene/document.hpp"

namespace fxreel {

/// Gives a document that `wants_frame` a `canvas` and a `camera.position` that show its effect. They come
/// from the file alone, so that all seeds and overrides share one frame. Loading it reports what is wrong.
void frame_if_wanted(Document& document, Assets& assets);

}  // namespace fxreel
