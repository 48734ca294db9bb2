#include "playback/soundtrack.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "base/maths.hpp"
#include "media/footage/sound_reader.hpp"
#include "media/sound/ducking.hpp"
#include "media/sound/mastering.hpp"
#include "media/sound/mixer.hpp"
#include "playback/playback.hpp"
#include "playback/sound_directory.hpp"
#include "playback/sound_track.hpp"
#include "world/clock.hpp"

namespace fxreel {
namespace {

auto opener_of(const MediaCut& cut, const Excerpt& excerpt) {
  return [source = cut.sound_source(), excerpt] { return excerpt_of(open_sound(source), excerpt); };
}

/// One that rises and one that falls keep the loudness of two unrelated sounds steady.
double equal_power_ramp(Seconds distance, Seconds length) {
  return length <= 0 || distance >= length ? 1 : maths::heading(90 * std::max(distance, 0.0) / length).y;
}

Tick ticks_in(Seconds time) { return std::llround(time * sound_rate / samples_per_tick); }

SoundOpener opener_of(std::vector<Voice> voices) {
  return [voices = std::make_shared<const std::vector<Voice>>(std::move(voices))] { return mix(*voices); };
}

/// The voices of one scene, from output time 0 up to its end. Each keeps what it needs of the scene alive.
class Voices {
 public:
  Voices(std::shared_ptr<const Scene> scene, Seconds end, bool loops)
      : scene_(std::move(scene)),
        clock_(std::make_shared<const Clock>(scene_->settings.time_scale, scene_->settings.step_rate)),
        end_(end),
        loops_(loops) {
    for (const SceneShot& shot : scene_->shots) {
      const SceneSettings& settings = shot.scene->settings;
      const Seconds last_shown = shot.from + shot.end - shot.start;
      const Voices& inner = shots_.emplace_back(
          shot.scene, settings.loop ? end_of_sound(settings) : std::max(last_shown, settings.duration),
          settings.loop);
      // The limiter comes once, at the very end, unless a loudness needs it sooner.
      SoundOpener& open = shot_mixes_.emplace_back();
      if (const std::optional<RawMix> raw = inner.raw_mix())
        open = raw->loudness ? mastered(*raw) : raw->open;
    }
  }

  /// None if nothing is heard.
  std::optional<RawMix> raw_mix() const {
    std::vector<Voice> voices;
    for (const SoundSource source : sound_sources(*scene_)) {
      if (std::optional<Voice> voice = of_path(std::span(&source, 1))) voices.push_back(std::move(*voice));
    }
    if (voices.empty()) return std::nullopt;
    RawMix raw{{}, length(), loops_, scene_->settings.loudness};
    raw.open = opener_of(std::move(voices));
    return raw;
  }

  /// As it is heard in this scene, ducked.
  std::optional<Voice> of_path(std::span<const SoundSource> path) const {
    std::optional<Voice> voice = before_duck(path);
    const Duck* duck = duck_of(*scene_, path.front());
    if (!voice || duck == nullptr) return voice;
    if (!directory_) directory_.emplace(*scene_);
    const std::optional<Voice> other = of_path(*directory_->ducker_of(path.front()));
    if (!other) return voice;
    const Ducking ducking{
        duck->gain, duck->threshold, {ticks_in(duck->attack), ticks_in(duck->hold), ticks_in(duck->release)}};
    const SoundOpener own = opener_of({*voice});
    const SoundOpener side_chain = opener_of({*other});
    voice->open = [own, side_chain, ducking, loops = loops_, length = length()] {
      return ducked(own(), loops ? circle_of(side_chain(), length) : side_chain(), ducking);
    };
    voice->cue = [](Seconds time) { return Cue{time}; };
    return voice;
  }

 private:
  SampleNumber length() const { return std::max<SampleNumber>(1, std::llround(end_ * sound_rate)); }

  std::optional<Voice> before_duck(std::span<const SoundSource> path) const {
    const auto [kind, index] = path.front();
    if (kind == SoundSource::Kind::track) return of_track(scene_->sound[index]);
    if (kind == SoundSource::Kind::layer) {
      const Playback& playback = *scene_->layers[index].behaviour->traits().playback;
      if (!playback.is_heard()) return std::nullopt;
      return of_footage(static_cast<LayerId>(index), playback);
    }
    if (!shot_mixes_[index]) return std::nullopt;
    if (path.size() == 1) return of_shot(index, shot_mixes_[index]);
    const std::optional<Voice> inner = shots_[index].of_path(path.subspan(1));
    if (!inner) return std::nullopt;
    return of_shot(index, opener_of({*inner}));
  }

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
      return Cue{footage.played(scene_time), playback.gain.at(scene_time - footage.lifetime().clock_zero)};
    };
    const Excerpt excerpt = playback.excerpt();
    Seconds stop = output_time(footage.lifetime().ends);
    if (!excerpt.loops)
      stop = time_reaching(excerpt.length, 0, stop, [&cue](Seconds time) { return cue(time).position; });
    return {opener_of(playback.cut, excerpt), output_time(footage.starts()), stop, cue};
  }

  /// `open` gives sound in the time of the shot's own scene.
  Voice of_shot(std::size_t index, SoundOpener open) const {
    const SceneShot& shot = scene_->shots[index];
    if (shots_[index].loops_)
      open = [lap = std::move(open), length = shots_[index].length()] { return circle_of(lap(), length); };
    const Seconds leaving =
        index + 1 < scene_->shots.size() ? scene_->shots[index + 1].transition.duration : 0;
    const auto cue = [scene = scene_, &shot, leaving](Seconds time) {
      return Cue{shot.from + (time - shot.start),
                 equal_power_ramp(time - shot.start, shot.transition.duration) *
                     equal_power_ramp(shot.end - time, leaving)};
    };
    return {std::move(open), shot.start, std::min(shot.end, end_), cue};
  }

  Seconds output_time(Seconds scene_time) const {
    return time_reaching(scene_time, 0, end_, [this](Seconds time) { return clock_->scene_time({time}); });
  }

  std::shared_ptr<const Scene> scene_;
  std::shared_ptr<const Clock> clock_;
  Seconds end_;
  bool loops_;
  std::vector<Voices> shots_;
  std::vector<SoundOpener> shot_mixes_;              // null for a silent shot
  mutable std::optional<SoundDirectory> directory_;  // made when a duck needs it
};

bool jumps_at_seam(const SoundTrack& track, Seconds end) {
  constexpr Seconds unnoticed = 0.01;
  return track.is_heard_at_end(end) &&
         std::abs(std::remainder(end - track.offset, track.excerpt().length)) > unnoticed;
}

}  // namespace

std::unique_ptr<SoundFeed> soundtrack_of(const std::shared_ptr<const Scene>& scene) {
  const std::optional<RawMix> raw =
      Voices(scene, end_of_sound(scene->settings), scene->settings.loop).raw_mix();
  return raw ? mastered(*raw)() : nullptr;
}

std::unique_ptr<SoundFeed> mix_of(const std::shared_ptr<const Scene>& scene, const SoundPath* only) {
  const Voices voices(scene, end_of_sound(scene->settings), scene->settings.loop);
  if (only != nullptr) {
    const std::optional<Voice> voice = voices.of_path(*only);
    return voice ? opener_of({*voice})() : nullptr;
  }
  const std::optional<RawMix> raw = voices.raw_mix();
  return raw ? raw->open() : nullptr;
}

std::vector<std::size_t> tracks_cut_off(const Scene& scene) {
  std::vector<std::size_t> places;
  const Seconds end = end_of_sound(scene.settings);
  for (std::size_t i = 0; i < scene.sound.size(); ++i) {
    if (jumps_at_seam(*scene.sound[i], end) && !scene.sound[i]->outlasts(end)) places.push_back(i);
  }
  return places;
}

}  // namespace fxreel
