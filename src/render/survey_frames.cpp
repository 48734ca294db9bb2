#include "render/survey_frames.hpp"

#include <algorithm>

#include "world/clock.hpp"

namespace fxreel {
namespace {

constexpr FrameNumber evenly_spaced = 20;
constexpr std::size_t most_windows = 24;

/// The first frame that shows a scene time, or the frame count.
FrameNumber frame_reaching(Seconds time, const SceneSettings& settings, const Clock& clock) {
  FrameNumber low = 0;
  FrameNumber high = settings.frame_count();
  while (low < high) {
    const FrameNumber middle = low + (high - low) / 2;
    if (clock.scene_time(settings.fps.time_of(middle)) >= time) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

/// From which frame to which each layer exists, without repeats.
std::set<std::pair<FrameNumber, FrameNumber>> windows_of(const Scene& scene) {
  const SceneSettings& settings = scene.settings;
  const Clock clock(settings.time_scale, settings.step_rate);
  std::set<std::pair<FrameNumber, FrameNumber>> windows;
  for (const SceneLayer& layer : scene.layers) {
    Seconds delay = 0;
    for (std::optional<LayerId> above = layer.parent; above; above = scene.layer(*above).parent)
      delay += scene.layer(*above).keys.time_offset;
    const FrameNumber first = frame_reaching(layer.keys.start.value_or(0) + delay, settings, clock);
    const FrameNumber end =
        layer.keys.end ? frame_reaching(*layer.keys.end + delay, settings, clock) : settings.frame_count();
    if (first < end && windows.size() < most_windows) windows.emplace(first, end);
  }
  return windows;
}

/// A time within each transition and each shot. The scene's own output time is 0 at `zero`.
void add_shot_times(const Scene& scene, Seconds zero, std::vector<Seconds>& times) {
  for (std::size_t i = 0; i < scene.shots.size(); ++i) {
    const SceneShot& shot = scene.shots[i];
    const Seconds alone_until = i + 1 < scene.shots.size() ? scene.shots[i + 1].start : shot.end;
    // Half way through a fade there is nothing to see.
    if (shot.transition.duration > 0) times.push_back(zero + shot.start + 0.35 * shot.transition.duration);
    times.push_back(zero + mix(shot.start + shot.transition.duration, alone_until, 0.5));
    add_shot_times(*shot.scene, zero + shot.start - shot.from, times);
  }
}

}  // namespace

std::vector<FrameNumber> frames_in_shots(const Scene& scene) {
  std::vector<Seconds> times;
  add_shot_times(scene, 0, times);
  std::vector<FrameNumber> frames;
  for (const Seconds time : times) {
    const FrameNumber frame = scene.settings.fps.nearest_frame({time});
    if (frame >= 0 && frame < scene.settings.frame_count()) frames.push_back(frame);
  }
  return frames;
}

std::set<FrameNumber> frames_to_survey(const Scene& scene, FrameNumber span) {
  std::set<FrameNumber> frames;
  for (const FrameNumber frame : frames_in_shots(scene)) {
    if (frames.size() < most_windows) frames.insert(frame);
  }
  for (FrameNumber i = 0; i < evenly_spaced; ++i) frames.insert(span * i / evenly_spaced);
  for (const auto& [first, end] : windows_of(scene)) {
    frames.insert(first + std::min(end - first, span) / 2);
    // A burst may be over within a few frames of its start.
    for (const FrameNumber later : {2, 6}) frames.insert(std::min(first + later, end - 1));
  }
  return frames;
}

}  // namespace fxreel
