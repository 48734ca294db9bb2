#include "shots/reel.hpp"

#include "param/codecs.hpp"
#include "world/transition.hpp"

namespace fxreel {
namespace {

/// A shot's window lies over the outer frame. This gives it the part of its plane under the whole output.
Stage stage_under(const Stage& outer, Stage shot) {
  if (outer.window == outer.frame) return shot;
  const Vec2 per_point = reciprocal(outer.frame.size());
  const auto inner = [&](Vec2 point) { return shot.window.at((point - outer.frame.min) * per_point); };
  shot.window = {inner(outer.window.min), inner(outer.window.max)};
  return shot;
}

/// What decides a shot's pixels besides its layers and camera.
void add_framing(Hasher& hasher, const Reel::Playing& playing) {
  Value settings = Codec<SceneSettings>::write(playing.shot->scene->settings, playing.reel->time().seconds);
  settings.erase("duration");
  settings.erase("fps");
  add_value(hasher, settings);
  if (!playing.through) return;
  const SceneTransition& transition = playing.shot->transition;
  hasher.add(transition.type).add(transition.ease(*playing.through));
  add_value(hasher,
            table_of(*transition.behaviour)
                .changes_from(table_of(*transition.defaults), *playing.through * transition.duration));
}

}  // namespace

Seconds in_whole_flicks(Seconds time) {
  constexpr double flicks_per_second = 705'600'000;
  return std::round(time * flicks_per_second) / flicks_per_second;
}

void Reel::seek(OutputTime time, Seconds delay) {
  const Scene& scene = world_.scene();
  if (scene.settings.hold_rate) time.seconds = held_time(time.seconds, *scene.settings.hold_rate);
  if (scene.settings.hold_rate || make_pixel_art(scene.effects)) delay = 0;
  seek_unheld(time, delay);
}

void Reel::seek_unheld(OutputTime time, Seconds delay) {
  time_ = {time.seconds + delay};
  scene_time_ = world_.seek(time, delay);
  const Seconds now = in_whole_flicks(time.seconds);
  change_shots(now);
  for (Playing& playing : shots_) {
    const SceneShot& shot = *playing.shot;
    const Seconds elapsed = in_whole_flicks(now - shot.start);
    playing.reel->seek({in_whole_flicks(shot.from + elapsed)}, delay);
    playing.through.reset();
    if (elapsed < shot.transition.duration)
      playing.through = std::min((elapsed + delay) / shot.transition.duration, 1.0);
  }
}

void Reel::change_shots(Seconds time) {
  const auto in_view = [time](const SceneShot& shot) { return shot.start <= time && time < shot.end; };
  std::erase_if(shots_, [&](const Playing& playing) { return !in_view(*playing.shot); });
  for (const SceneShot& shot : world_.scene().shots) {
    if (!in_view(shot)) continue;
    const auto place = std::ranges::lower_bound(shots_, &shot, {}, &Playing::shot);
    if (place != shots_.end() && place->shot == &shot) continue;
    auto reel = std::make_unique<Reel>(shot.scene, stage_under(world_.stage(), shot.stage));
    shots_.insert(place, Playing{.shot = &shot})->reel = std::move(reel);
  }
}

void Reel::visit(const Visitor& visitor, const std::string& prefix) const {
  for (const Playing& playing : shots_) playing.reel->visit(visitor, prefix + playing.shot->name + '/');
  visitor(prefix, *this);
}

ReelHashes state_hashes(const Reel& reel) {
  ReelHashes hashes{.own = state_hashes(reel.world(), reel.scene_time())};
  hashes.all = hashes.own.world;
  for (const Reel::Playing& playing : reel.shots()) {
    ReelHashes& of_shot = hashes.shots.emplace_back(state_hashes(*playing.reel));
    Hasher hasher;
    add_framing(hasher.add(of_shot.all), playing);
    of_shot.all = hasher.finish();
    hashes.all = Hasher().add(hashes.all).add(playing.shot->name).add(of_shot.all).finish();
  }
  return hashes;
}

}  // namespace fxreel
