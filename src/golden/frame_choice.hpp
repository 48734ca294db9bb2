#pragma once

#include <set>
#include <string>
#include <tuple>

#include "render/frame_list.hpp"
#include "scene/loader.hpp"
#include "sim/reel.hpp"

namespace fxreel {

/// What a scene shows at a few dozen moments, found in one pass and without GL.
class FrameSurvey {
 public:
  /// `recorded` are surveyed too, unless they are past the scene's end.
  FrameSurvey(const LoadedScene& loaded, const FrameList& recorded);

  /// Up to three frames that between them show the most layers, and are otherwise well spread.
  /// More are added until each shot and transition shows in one. Empty only if all are excluded.
  FrameList best(const std::set<FrameNumber>& excluded = {}) const;
  /// Whether the frames exist and show as many layers as the best would.
  bool is_as_good_as_best(const FrameList& frames) const;

 private:
  struct Candidate {
    FrameNumber frame = 0;
    // By name, after those of the shots that they lie in.
    std::set<std::string> parts;    // shots and transitions
    std::set<std::string> present;  // lights, for one, matter without drawing
    std::set<std::string> drawn;

    void take_in(const std::string& prefix, const Reel& reel);
  };
  /// How many parts, drawn layers and present layers there are.
  using Coverage = std::tuple<std::size_t, std::size_t, std::size_t>;

  Coverage coverage(const FrameList& frames) const;

  FrameNumber span_ = 0;  // the frames over which the choice is spread
  std::vector<Candidate> candidates_;
};

}  // namespace fxreel
