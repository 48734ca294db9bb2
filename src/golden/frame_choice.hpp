#pragma once

#include <map>
#include <set>
#include <string>
#include <tuple>

#include "render/frame_list.hpp"
#include "scene/loader.hpp"
#include "shots/reel.hpp"

namespace fxreel {

/// What a scene shows at a few dozen moments and in each of its shots, found in one pass and without GL.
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
  /// How many parts, drawn layers and present layers there are.
  using Coverage = std::tuple<std::ptrdiff_t, std::ptrdiff_t, std::ptrdiff_t>;

  /// What one frame or several show. Each is named after the shots that it lies in.
  struct Sight {
    std::set<std::string> parts;    // shots and transitions
    std::set<std::string> present;  // lights, for one, matter without drawing
    std::set<std::string> drawn;

    void take_in(const std::string& prefix, const Reel& reel);
    void add(const Sight& other);
    Coverage beyond(const Sight& seen) const;
  };

  Coverage coverage(const FrameList& frames) const;

  FrameNumber span_ = 0;  // the frames over which the choice is spread
  std::map<FrameNumber, Sight> sights_;
};

}  // namespace fxreel
