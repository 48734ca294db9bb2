#pragma once

#include <atomic>
#include <span>

#include "atlas/animation.hpp"
#include "render/frame_list.hpp"
#include "render/renderer.hpp"

namespace fxreel {

/// What a scene may draw over some frames, as far as can be told without drawing it.
struct Reach {
  Rect bounds = Rect::nothing();  // on the canvas, as a camera shows it
  FrameList frames;               // from the first in which anything may show to the last
  Vec2 origin;                    // of its effect
};

/// It needs no GL. What has no end, such as a field under a camera, reaches as far as the frame.
Reach reach_of(const LoadedScene& loaded, const FrameList& frames);

/// Draws scenes as animations. Its functions throw a usage `Failure` once those hold too many pixels.
class Capture {
 public:
  using Progress = std::function<void(FrameNumber)>;

  Capture(Renderer& renderer, Quality quality, Overlay overlay, Progress progress)
      : renderer_(renderer), quality_(quality), overlay_(overlay), progress_(std::move(progress)) {}

  struct Result {
    std::vector<Animation> by_scale;
    std::vector<std::string_view> cut_sides;
  };

  /// In cells that just hold all that it draws, and without the empty frames at its ends.
  Result fitted(const LoadedScene& loaded, const Reach& reach, Color background,
                std::span<const double> scales);
  /// In cells of its screen's size.
  Result framed(const LoadedScene& loaded, const Reach& reach, const FrameList& frames,
                std::span<const double> scales);

 private:
  Animation drawn(LoadedScene loaded, const Rect& window, PixelSize size, const FrameList& frames,
                  Vec2 pivot);

  Renderer& renderer_;
  Quality quality_;
  Overlay overlay_;
  Progress progress_;
  std::atomic<std::size_t> pixels_ = 0;
};

}  // namespace fxreel
