#pragma once

#include <map>

#include "draw/picture.hpp"
#include "scene/loader.hpp"
#include "shots/reel.hpp"
#include "shutter/travel.hpp"

namespace fxreel {

enum class Quality { draft, standard, final };
constexpr std::string_view names_of(Quality) { return "draft standard final"; }

/// What is drawn over the scene.
enum class Overlay { none, debug };

/// A draft is half the screen's size.
PixelSize output_size(const Screen& screen, Quality quality);

/// Takes a scene's frames. Any order gives the same exposures; rising order never repeats a step.
class FrameSampler {
 public:
  FrameSampler(const LoadedScene& loaded, Quality quality, Overlay overlay = Overlay::none);

  Exposure expose(FrameNumber frame);
  /// Takes a frame now and keeps it for `expose`, which then has nothing to simulate.
  void expose_ahead(FrameNumber frame) { ahead_[frame] = expose(frame); }
  /// For later frames. The scene keeps its stage, so the shape must stay about the same.
  void resize(const Screen& screen) { size_ = output_size(screen, quality_); }

  /// The state at a frame's time, until the next call of any kind.
  const Reel& reel_at(FrameNumber frame);
  PixelSize size() const { return size_; }
  Transparency transparency() const;
  bool runs_shaders() const { return reel_.world().scene().runs_shaders; }

 private:
  Reel reel_;
  Quality quality_;
  Overlay overlay_;
  PixelSize size_;
  TravelMeter travel_;
  std::map<FrameNumber, Exposure> ahead_;
};

}  // namespace fxreel
