#pragma once

#include <set>

#include "render/frame_list.hpp"
#include "scene/loader.hpp"
#include "sim/world.hpp"

namespace fxreel {

/// What a scene shows at a few dozen moments, found in one pass and without GL.
class FrameSurvey {
 public:
  /// `recorded` are surveyed too, unless they are past the scene's end.
  FrameSurvey(const LoadedScene& loaded, const FrameList& recorded);

  /// Up to three frames that between them show the most layers, and are otherwise well spread.
  /// Empty only if all are excluded.
  FrameList best(const std::set<FrameNumber>& excluded = {}) const;
  /// Whether the frames exist and show as many layers as the best would.
  bool is_as_good_as_best(const FrameList& frames) const;

 private:
  struct Candidate {
    FrameNumber frame = 0;
    std::set<LayerId> present;  // lights, for one, matter without drawing
    std::set<LayerId> drawn;
  };

  /// The layers drawn and the layers present in any of the frames.
  std::pair<std::size_t, std::size_t> coverage(const FrameList& frames) const;

  FrameNumber span_ = 0;  // the frames over which the choice is spread
  std::vector<Candidate> candidates_;
};

}  // namespace fxreel
