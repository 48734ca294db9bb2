#include "job/long_wait.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "world/step_limit.hpp"
#include "world/workload.hpp"

namespace fxreel {
namespace {

/// As `Workload::moves`: about ten seconds of plain particles, and a minute or more of colliding or turbulent
/// ones.
constexpr double quiet_moves = 1e9;

void warn_of_workload(std::string_view label, const Workload& workload, OutputTime time,
                      const EventHandler& tell) {
  if (workload.moves <= quiet_moves) return;
  tell(event::Warning{fmt::format(
      "{}: warning: reaching {:.7g} s takes {} steps of simulation first, which may take {}", label,
      time.seconds, workload.steps, workload.moves > 360 * quiet_moves ? "hours" : "minutes")});
}

/// The places in the list of the frames that can be the longest in coming: the first, the one after the
/// widest gap, and the first of each shot.
std::set<std::size_t> likely_waits(const Scene& scene, const FrameList& frames) {
  std::size_t widest = 0;
  for (std::size_t i = 1; i < frames.size(); ++i) {
    if (widest == 0 || frames[i] - frames[i - 1] > frames[widest] - frames[widest - 1]) widest = i;
  }
  std::set<std::size_t> places{0, widest};
  const auto time_of = [&scene](FrameNumber frame) { return scene.settings.fps.time_of(frame).seconds; };
  for (const SceneShot& shot : scene.shots) {
    const auto first = std::ranges::lower_bound(frames, shot.start, {}, time_of);
    if (first != frames.end()) places.insert(static_cast<std::size_t>(first - frames.begin()));
  }
  return places;
}

}  // namespace

void warn_of_long_wait(std::string_view label, const Scene& scene, OutputTime time,
                       const EventHandler& tell) {
  const Workload workload = workload_to_reach(scene, time);
  check_step_count(workload.steps);
  warn_of_workload(label, workload, time, tell);
}

void warn_of_long_wait(std::string_view label, const Scene& scene, const FrameList& frames,
                       const EventHandler& tell) {
  if (frames.empty()) return;
  const FrameRate fps = scene.settings.fps;
  Workload most;
  OutputTime when;
  for (const std::size_t i : likely_waits(scene, frames)) {
    const OutputTime time = fps.time_of(frames[i]);
    const Workload workload =
        workload_to_reach(scene, time, i > 0 ? std::optional(fps.time_of(frames[i - 1])) : std::nullopt);
    if (workload.moves <= most.moves) continue;
    most = workload;
    when = time;
  }
  warn_of_workload(label, most, when, tell);
}

}  // namespace fxreel
