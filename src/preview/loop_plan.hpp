#pragma once

#include "preview/highlight.hpp"
#include "render/frame_list.hpp"

namespace fxreel {

/// The frames of a preview's loop.
struct LoopPlan {
  LoadedScene loaded;  // without a background
  FrameList frames;
  FrameRate fps;      // at which they are played
  FrameList lead_in;  // those just before the first, which the last dissolve into; often none
};

/// A scene that is a loop already is played whole. A steady one is made into a short exact loop if that
/// changes it little. Any other gives the highlight's excerpt, with a lead-in if it is endless and only too
/// slow or sparse for so short a loop.
LoopPlan plan_loop(const LoadedScene& loaded, const Highlight& highlight, bool at_scene_rate);

}  // namespace fxreel
