#include "preview/loop_plan.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/looping.hpp"

namespace fxreel {
namespace {

constexpr FrameRate loop_rate{20, 1};

/// Every n-th frame, for the largest n that keeps the spacing even all round and the rate high enough.
LoopPlan whole_lap(const LoadedScene& loaded, bool at_scene_rate) {
  const FrameRate fps = loaded.scene->settings.fps;
  const FrameNumber count = loaded.scene->settings.frame_count();
  int stride = at_scene_rate ? 1 : std::max(1, static_cast<int>(fps.per_second() / loop_rate.per_second()));
  while (count % stride != 0 || fps.numerator % stride != 0) --stride;
  FrameList frames = first_frames(count / stride);
  for (FrameNumber& frame : frames) frame *= stride;
  return {with_output(loaded, no_background, fps), frames, {fps.numerator / stride, fps.denominator}};
}

std::optional<Scene> as_short_loop(Scene scene, Seconds length) {
  constexpr double most_rounding = 1.35;  // either way; more, and the effect would look like another
  constexpr Seconds longest_memory = 12;  // which must be simulated before the first frame
  const auto comes_or_goes = [](const SceneLayer& layer) { return layer.keys.start > 0 || layer.keys.end; };
  if (std::ranges::any_of(scene.layers, comes_or_goes)) return std::nullopt;
  scene.settings.duration = length;
  Diagnostics errors;
  const LoopReport report = make_loop(scene, {}, errors);
  const auto is_slight = [](const LoopRemark& change) {
    return change.rounding && *change.rounding<most_rounding&& * change.rounding> 1 / most_rounding;
  };
  const auto is_cheap = [](const SceneLayer& layer) {
    return layer.loop_memory.value_or(0) <= longest_memory;
  };
  const bool suits = scene.loop && report.obstacles.empty() &&
                     std::ranges::all_of(report.changes, is_slight) &&
                     std::ranges::all_of(scene.layers, is_cheap);
  return suits ? std::optional(std::move(scene)) : std::nullopt;
}

}  // namespace

LoopPlan plan_loop(const LoadedScene& loaded, const Highlight& highlight, bool at_scene_rate) {
  if (loaded.loop) return whole_lap(loaded, at_scene_rate);
  const FrameRate fps = at_scene_rate ? loaded.scene->settings.fps : loop_rate;
  LoopPlan plan{with_output(loaded, no_background, fps),
                first_frames(fps.frames_before({highlight.loop_length})), fps};
  if (std::optional<Scene> looping =
          highlight.steady ? as_short_loop(*plan.loaded.scene, highlight.loop_length) : std::nullopt) {
    plan.loaded.scene = std::make_shared<const Scene>(std::move(*looping));
    return plan;
  }
  const FrameNumber latest = plan.loaded.scene->settings.frame_count() - std::ssize(plan.frames);
  std::iota(plan.frames.begin(), plan.frames.end(),
            std::max<FrameNumber>(0, std::min(fps.nearest_frame({highlight.loop_start}), latest)));
  return plan;
}

}  // namespace fxreel
