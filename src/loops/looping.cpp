#include "loops/looping.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/maths.hpp"
#include "base/text.hpp"
#include "loops/loop_keyframes.hpp"
#include "param/codecs.hpp"
#include "world/camera.hpp"
#include "world/clock.hpp"
#include "world/lifetime.hpp"

namespace fxreel {
namespace {

/// A lap's end is excluded, so it is looked at this much earlier.
constexpr Seconds just_before = 1e-8;

Loop loop_for(const SceneSettings& settings, Seconds period, LoopReport& report) {
  const double steps = std::round(period * settings.step_rate);
  const Loop loop{settings.duration, settings.fps, settings.frame_count(), static_cast<StepNumber>(steps),
                  steps / period};
  const Seconds played = loop.fps.time_of(loop.frames).seconds;
  if (std::abs(played - loop.duration) > 1e-6 * loop.duration) {
    report.changes.push_back(
        {.key = "duration",
         .message = fmt::format("{} s is played over {}, which take {:.7g} s", loop.duration,
                                counted(static_cast<std::size_t>(loop.frames), "frame"), played)});
  }
  return loop;
}

std::optional<LayerId> first_carried_surface(const Scene& scene) {
  for (const LayerId id : scene.layer_ids()) {
    if (scene.layer(id).behaviour->traits().surface != nullptr && rides_on_a_body(scene, id)) return id;
  }
  return std::nullopt;
}

/// One that plays over and over is made to do so from the lap's start, a whole number of times.
bool fit_repeating_effect(EffectKeys& keys, LoopFit& fit) {
  const Seconds lap_end = fit.lap_start() + fit.period();
  const Seconds length = keys.duration.value_or(lap_end - keys.start);
  if (keys.repeat == Repeat::none || length <= just_before || keys.start >= lap_end) return false;
  if (keys.plays && (keys.start > fit.lap_start() || keys.start + *keys.plays * length < lap_end))
    return false;
  const double plays_a_cycle = keys.repeat == Repeat::ping_pong ? 2 : 1;
  const Seconds cycle = length * plays_a_cycle;
  const Seconds fitted = fit.period() / LoopFit::whole(fit.period() / cycle);
  fit.report_rounding("duration", length, fitted / plays_a_cycle, Unit::seconds);
  if (keys.start > fit.lap_start()) fit.report_change("start", "it repeats before its start too");
  keys.start = fit.lap_start() - maths::wrap(fit.lap_start() - keys.start, cycle) * (fitted / cycle);
  keys.duration = fitted / plays_a_cycle;
  keys.plays.reset();
  return true;
}

Seam seam_of(const EffectKeys& keys, bool repeats, const LoopFit& fit) {
  const Seconds lap_end = fit.lap_start() + fit.period();
  const std::optional<Playhead> start = keys.playhead_at(fit.lap_start(), lap_end);
  if (repeats) return {start, start, true};
  const std::optional<Playhead> end = keys.playhead_at(lap_end - just_before, lap_end);
  return {end, start, end && start && end->elapsed - start->elapsed > fit.period() * (1 - Seam::tolerance)};
}

std::string unclosed(const std::string& key) {
  return fmt::format(R"(the keyframes of "{}" do not end as they start)", key);
}

class Looper {
 public:
  Looper(Scene& scene, LoopReport& report)
      : scene_(scene),
        report_(report),
        lap_end_(scene.loop->period() - just_before),
        fitted_(scene.layers.size()) {}

  void fit_all() {
    LoopFit fit(scene_, std::nullopt, std::nullopt, report_);
    fit.report_rounding("step_rate", scene_.settings.step_rate, scene_.loop->step_rate, Unit::per_second);
    if (std::optional<double>& rate = scene_.settings.hold_rate) {
      const Seconds played = scene_.loop->fps.time_of(scene_.loop->frames).seconds;
      const double fitted = LoopFit::whole(*rate * played) / played;
      fit.report_rounding("hold_rate", *rate, fitted, Unit::per_second);
      rate = fitted;
    }
    if (!scene_.shots.empty()) fit.refuse("its shots play once, from the first to the last");
    if (scene_.camera) fit_camera(fit);
    fit_effects(scene_.effects, std::nullopt);
    for (const LayerId id : scene_.layer_ids()) fit_layer(id);
    for (const LayerId id : scene_.layer_ids()) check_presence(id);
    // A jump that nobody sees is none.
    std::erase_if(report_.obstacles, [this](const LoopRemark& obstacle) {
      return obstacle.layer && !shows(*obstacle.layer, 0) && !shows(*obstacle.layer, lap_end_);
    });
  }

 private:
  static void fit_keyframes(const Table& table, LoopFit& fit) {
    fit_repeating_keyframes(table, fit);
    for (const std::string& key : open_keyframes(table, fit)) fit.refuse(unclosed(key));
  }

  void fit_camera(LoopFit& fit) {
    Camera camera = *scene_.camera;
    Table table;
    table.add("camera", camera, "");
    fit_keyframes(table, fit);
    camera.fit_to_loop(fit);
    scene_.camera = std::make_shared<const Camera>(std::move(camera));
  }

  void fit_layer(LayerId id) {
    if (fitted_[index_of(id)]) return;
    fitted_[index_of(id)] = true;
    SceneLayer& entry = scene_.layers[index_of(id)];
    if (const std::optional<LayerId> source = entry.behaviour->traits().steps_after) fit_layer(*source);
    const bool is_stepped = entry.behaviour->traits().stage != StepStage::closed_form;
    const bool is_an_episode =
        !is_stepped && entry.children.empty() && !is_present(id, 0) && !is_present(id, lap_end_);
    if (is_an_episode) return;

    LoopFit fit(scene_, id, std::nullopt, report_);
    fit_keyframes(table_of(entry.keys), fit);
    const std::shared_ptr<Layer> behaviour = entry.type.copy(*entry.behaviour);
    const Table table = table_of(*behaviour);
    fit_repeating_keyframes(table, fit);
    const std::vector<std::string> open = open_keyframes(table, fit);
    behaviour->fit_to_loop(fit);
    entry.behaviour = behaviour;
    entry.loop_memory = fit.memory();
    for (const std::string& key : open) {
      if (entry.loop_memory) {  // the particles that are under way fly on
        fit.report_change(key, "its keyframes do not end as they start, so they start over in each lap");
      } else {
        fit.refuse(unclosed(key));
      }
    }
    if (entry.loop_memory && behaviour->traits().outlasts_end) let_linger(id);
    fit_effects(entry.effects, id);
  }

  void fit_effects(std::vector<SceneEffect>& effects, std::optional<LayerId> owner) {
    for (std::size_t i = 0; i < effects.size(); ++i) {
      SceneEffect& effect = effects[i];
      LoopFit fit(scene_, owner, i, report_);
      const Seam seam = seam_of(effect.keys, fit_repeating_effect(effect.keys, fit), fit);
      if (!seam.end && !seam.start) continue;
      const std::shared_ptr<Effect> behaviour = effect.type.copy(*effect.behaviour);
      fit_keyframes(table_of(*behaviour), fit);
      behaviour->fit_to_loop(fit, seam);
      effect.behaviour = behaviour;
    }
  }

  /// With the groups around it that last to the lap's end.
  void let_linger(LayerId id) {
    scene_.layers[index_of(id)].lingers = true;
    const std::optional<LayerId> parent = scene_.layer(id).parent;
    if (!parent) return;
    const SceneLayer& around = scene_.layer(*parent);
    if (around.behaviour->traits().is_only_a_group && lifetime_of(scene_, *parent).ends > lap_end_)
      let_linger(*parent);
  }

  bool is_present(LayerId id, Seconds time) const {
    const SceneLayer& entry = scene_.layer(id);
    if (!entry.lingers) return lifetime_of(scene_, id).holds(time);
    return !entry.parent || is_present(*entry.parent, time);
  }

  bool shows(LayerId id, Seconds time) const {
    double opacity = 1;
    for (std::optional<LayerId> at = id; at; at = scene_.layer(*at).parent)
      opacity *= scene_.layer(*at).keys.opacity.at(time - lifetime_of(scene_, *at).clock_zero);
    const SceneLayer& entry = scene_.layer(id);
    const bool outlasts = entry.behaviour->traits().outlasts_end && time >= lifetime_of(scene_, id).appears &&
                          (!entry.parent || is_present(*entry.parent, time));
    return opacity > Seam::tolerance && (outlasts || is_present(id, time));
  }

  void check_presence(LayerId id) {
    const Layer& layer = *scene_.layer(id).behaviour;
    if (!layer.traits().can_draw && layer.traits().light == nullptr) return;
    const auto is_gone = [&](Seconds time) { return !is_present(id, time) && !shows(id, time); };
    LoopFit fit(scene_, id, std::nullopt, report_);
    if (is_gone(0) && shows(id, lap_end_)) fit.refuse("it is there at the end but not at the start");
    if (is_gone(lap_end_) && shows(id, 0)) fit.refuse("it is there at the start but not at the end");
  }

  Scene& scene_;
  LoopReport& report_;
  Seconds lap_end_;
  std::vector<bool> fitted_;  // by `LayerId`
};

}  // namespace

LoopReport make_loop(Scene& scene, const Location& where, Diagnostics& diagnostics) {
  const SceneSettings& settings = scene.settings;
  const Seconds period = Clock(settings.time_scale, settings.step_rate).scene_time({settings.duration});
  LoopReport report;
  if (period == 0) return report;
  if (std::round(period * settings.step_rate) < 2) {
    diagnostics.error(where, "duration",
                      fmt::format("a loop needs two steps or more, and {} at a step_rate of {} has fewer",
                                  measure(period, Unit::seconds), settings.step_rate));
    return report;
  }
  scene.loop = loop_for(settings, period, report);
  scene.loop->carried_surface = first_carried_surface(scene);
  Looper(scene, report).fit_all();
  return report;
}

}  // namespace fxreel
