#include "preview/loop_plan.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "loops/looping.hpp"
#include "world/clock.hpp"
#include "world/lifetime.hpp"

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

/// An effect that lasts to the scene's end would otherwise run faster in a shorter one.
void keep_pace_of_effects(Scene& scene) {
  const SceneSettings& settings = scene.settings;
  const Seconds end = Clock(settings.time_scale, settings.step_rate).scene_time({settings.duration});
  const auto keep = [](std::vector<SceneEffect>& effects, Seconds own_end) {
    for (SceneEffect& effect : effects) {
      if (!effect.keys.duration && own_end > effect.keys.start)
        effect.keys.duration = own_end - effect.keys.start;
    }
  };
  keep(scene.effects, end);
  for (const LayerId id : scene.layer_ids())
    keep(scene.layers[index_of(id)].effects, end - lifetime_of(scene, id).clock_zero);
}

struct ShortLoop {
  Scene scene;
  bool faithful = false;  // it looks like the original, and is quick to draw
};

/// Nothing if the scene cannot loop at all.
std::optional<ShortLoop> as_short_loop(Scene scene, Seconds length) {
  constexpr double most_rounding = 1.35;  // either way; more, and the effect would look like another
  constexpr Seconds longest_memory = 12;  // which must be simulated before the first frame
  const auto comes_or_goes = [](const SceneLayer& layer) { return layer.keys.start > 0 || layer.keys.end; };
  if (std::ranges::any_of(scene.layers, comes_or_goes)) return std::nullopt;
  if (length < scene.settings.duration) keep_pace_of_effects(scene);
  scene.settings.duration = length;
  Diagnostics errors;
  const LoopReport report = make_loop(scene, {}, errors);
  const auto is_slight = [](const LoopRemark& change) {
    return change.rounding && std::max(*change.rounding, 1 / *change.rounding) < most_rounding;
  };
  const auto is_cheap = [](const SceneLayer& layer) {
    return layer.loop_memory.value_or(0) <= longest_memory;
  };
  if (!scene.loop || !report.obstacles.empty()) return std::nullopt;
  const bool faithful =
      std::ranges::all_of(report.changes, is_slight) && std::ranges::all_of(scene.layers, is_cheap);
  return ShortLoop{std::move(scene), faithful};
}

FrameList frames_from(FrameNumber first, FrameNumber count) {
  FrameList frames(static_cast<std::size_t>(count));
  std::iota(frames.begin(), frames.end(), first);
  return frames;
}

}  // namespace

LoopPlan plan_loop(const LoadedScene& loaded, const Highlight& highlight, bool at_scene_rate) {
  if (loaded.loop) return whole_lap(loaded, at_scene_rate);
  const FrameRate fps = at_scene_rate ? loaded.scene->settings.fps : loop_rate;
  LoopPlan plan{with_output(loaded, no_background, fps),
                first_frames(fps.frames_before({highlight.loop_length})), fps};
  std::optional<ShortLoop> looping;
  if (highlight.endless) looping = as_short_loop(*plan.loaded.scene, highlight.loop_length);
  if (looping && looping->faithful && highlight.steady) {
    plan.loaded.scene = std::make_shared<const Scene>(std::move(looping->scene));
    return plan;
  }
  constexpr FrameNumber longest_dissolve = 16;  // frames, which are all held in memory
  const FrameNumber total = plan.loaded.scene->settings.frame_count();
  const FrameNumber wanted = std::max<FrameNumber>(1, std::ssize(plan.frames));
  const FrameNumber dissolve = looping ? std::min({longest_dissolve, wanted / 3, total / 4}) : 0;
  const FrameNumber count = std::min(wanted, total - dissolve);
  const FrameNumber first = std::clamp(fps.nearest_frame({highlight.loop_start}), dissolve, total - count);
  plan.frames = frames_from(first, count);
  plan.lead_in = frames_from(first - dissolve, dissolve);
  return plan;
}

}  // namespace fxreel
