#pragma once

#include <optional>

#include "render/renderer.hpp"

namespace fxreel {

/// Where and when a scene is worth looking at.
struct Highlight {
  std::optional<Rect> view;  // nothing if its own frame shows it well
  FrameNumber frame = 0;     // at its fullest
  Seconds loop_start = 0;    // output time
  Seconds loop_length = 0;
  bool steady = false;    // once under way it stays about as full, unlike a burst
  bool visible = false;   // anywhere, at any time that was tried
  bool too_dark = false;  // for the black behind it, as smoke may be
  bool endless = false;   // once under way it never dies down, though it may be too sparse to be steady
};

enum class Framing { automatic, whole_frame };

/// Draws a few dozen moments very small, and measures them.
Highlight find_highlight(const LoadedScene& loaded, Framing framing, Renderer& renderer);

/// Such a scene is another tool's particle system, which was not made for any frame in particular.
bool is_lone_emitter(const Scene& scene);

/// The opaque colour that a scene is shown on.
Color backdrop_of(const SceneSettings& settings, bool too_dark);

/// A size of the same shape that just fits a box.
PixelSize fitted_in(PixelSize size, PixelSize box);

/// The same scene, with other settings that its simulation does not read.
LoadedScene with_output(LoadedScene loaded, Color background, FrameRate fps);

constexpr Color no_background{0, 0, 0, 0};

}  // namespace fxreel
