#pragma once

#include <functional>
#include <set>

#include "golden/subject.hpp"
#include "report/results.hpp"

namespace fxreel {

/// What a subject's timelines are held against.
struct TimelineGolden {
  const TimelineRecord* record;        // null if the manifest has none
  FrameList pictured;                  // the frames whose pixels are compared, rising
  std::set<std::string> known_causes;  // that the results of those frames give
  /// Gives a frame as a PNG file, to show in a failure. It may be empty.
  std::function<std::string(const Subject&, FrameNumber)> draw;
};

struct TimelineOutcome {
  TimelineRecord record;  // as the scene is now
  std::vector<Result>
      results;  // failures, without their scene's name: one for each timeline that has changed
  /// When the state changed, if all the causes are known. The scene itself then has no result here.
  std::string remark;
};

/// Traces a scene and each of its variants, and compares them with their records. A variant that has changed
/// only as the scene has is named in the scene's result, and has none of its own.
TimelineOutcome test_timelines(const Subject& subject, const TimelineGolden& golden);

}  // namespace fxreel
