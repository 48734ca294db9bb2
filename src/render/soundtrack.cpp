#include "render/soundtrack.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "base/maths.hpp"
#include "media/mixer.hpp"
#include "media/sound_reader.hpp"
#include "sim/clock.hpp"
#include "sim/playback.hpp"
#include "sim/sound_track.hpp"

namespace fxreel {
namespace {

auto opener_of(const MediaCut& cut, const Excerpt& excerpt) {
  return [file = cut.file.index, excerpt] { return excerpt_of(open_sound(file), excerpt); };
}

/// One that rises and one that falls keep the loudness of two unrelated sounds steady.
double equal_power_ramp(Seconds distance, Seconds length) {
  return length <= 0 || distance >= length ? 1 : maths::heading(90 * std::max(distance, 0.0) / length).y;
}

/// The voices of one scene, from output time 0 up to its end. Each keeps what it needs of the scene alive.
class Voices {
 public:
  Voices(std::shared_ptr<const Scene> scene, Seconds end)
      : scene_(std::move(scene)),
        clock_(std::make_shared<const Clock>(scene_->settings.time_scale, scene_->settings.step_rate)),
        end_(end) {}

  std::vector<Voice> all() const {
    std::vector<Voice> voices;
    for (const std::shared_ptr<const SoundTrack>& track : scene_->sound) voices.push_back(of_track(track));
    for (const LayerId id : scene_->layer_ids()) {
      const Playback* playback = scene_->layer(id).behaviour->playback();
      if (playback != nullptr && playback->is_heard()) voices.push_back(of_footage(id, *playback));
    }
    for (std::size_t i = 0; i < scene_->shots.size(); ++i) {
      if (std::optional<Voice> voice = of_shot(i)) voices.push_back(std::move(*voice));
    }
    return voices;
  }

 private:
  Voice of_track(const std::shared_ptr<const SoundTrack>& track) const {
    const auto cue = [track, end = end_](Seconds time) {
      return Cue{time - track->offset, track->gain_at({time}, end)};
    };
    return {opener_of(track->cut, track->excerpt()), std::max(track->offset, 0.0), track->stop(end_), cue};
  }

  Voice of_footage(LayerId id, const Playback& playback) const {
    const FootageClock footage(*scene_, id);
    const auto cue = [scene = scene_, clock = clock_, footage, &playback](Seconds time) {
      const Seconds scene_time = clock->scene_time({time});
      return Cue{footage.played(scene_time), playback.gain.at(scene_time - footage.tenure().clock_zero)};
    };
    const Excerpt excerpt = playback.excerpt();
    Seconds stop = output_time(footage.tenure().ends);
    if (!excerpt.loops)
      stop = time_reaching(excerpt.length, 0, stop, [&cue](Seconds time) { return cue(time).position; });
    return {opener_of(playback.cut, excerpt), output_time(footage.starts()), stop, cue};
  }

  std::optional<Voice> of_shot(std::size_t index) const {
    const SceneShot& shot = scene_->shots[index];
    const Seconds last_shown = shot.from + shot.end - shot.start;
    std::vector<Voice> inner = Voices(shot.scene, std::max(last_shown, shot.scene->settings.duration)).all();
    if (inner.empty()) return std::nullopt;
    const Seconds leaving =
        index + 1 < scene_->shots.size() ? scene_->shots[index + 1].transition.duration : 0;
    const auto cue = [scene = scene_, &shot, leaving](Seconds time) {
      return Cue{shot.from + (time - shot.start),
                 equal_power_ramp(time - shot.start, shot.transition.duration) *
                     equal_power_ramp(shot.end - time, leaving)};
    };
    return Voice{[inner = std::move(inner)] { return mix(inner); }, shot.start, std::min(shot.end, end_),
                 cue};
  }

  Seconds output_time(Seconds scene_time) const {
    return time_reaching(scene_time, 0, end_, [this](Seconds time) { return clock_->scene_time({time}); });
  }

  std::shared_ptr<const Scene> scene_;
  std::shared_ptr<const Clock> clock_;
  Seconds end_;
};

/// The last frame may show for a little longer than the duration.
Seconds end_of_sound(const SceneSettings& settings) {
  return settings.fps.time_of(settings.frame_count()).seconds;
}

bool is_cut_off(const SoundTrack& track, Seconds end) {
  constexpr Seconds unnoticed = 0.01;
  constexpr double inaudible = 0.001;  // 60 dB down
  const Seconds played = end - track.offset;
  if (played <= 0 || track.stop(end) < end - unnoticed || track.gain_at({end}, end) < inaudible) return false;
  return std::abs(std::remainder(played, track.excerpt().length)) > unnoticed;
}

}  // namespace

std::unique_ptr<SoundFeed> soundtrack_of(const LoadedScene& loaded) {
  std::vector<Voice> voices = Voices(loaded.scene, end_of_sound(loaded.scene->settings)).all();
  return voices.empty() ? nullptr : mix(std::move(voices));
}

std::vector<std::size_t> tracks_cut_off(const Scene& scene) {
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < scene.sound.size(); ++i) {
    if (is_cut_off(*scene.sound[i], end_of_sound(scene.settings))) places.push_back(i);
  }
  return places;
}

}  // namespace fxreel
