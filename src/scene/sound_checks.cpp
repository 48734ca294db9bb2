#include "scene/sound_checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "playback/playback.hpp"
#include "playback/sound_directory.hpp"
#include "playback/sound_track.hpp"
#include "scene/shot_keys.hpp"
#include "world/clock.hpp"

namespace fxreel {
namespace {

/// Of sounds each ducked by the next. Each decodes all those after it again.
constexpr std::size_t longest_duck_chain = 8;

/// Reports on a source of sound where it is written.
class SoundFindings {
 public:
  SoundFindings(const Value& document, const LayerDirectory& layers, Diagnostics& diagnostics)
      : document_(document), layers_(layers), diagnostics_(diagnostics) {}

  /// Null if it is not written. `keys` are parted by dots.
  const Value* find(SoundSource source, std::string_view keys) const {
    const Value* value = &written(source);
    for (const std::string_view key : split(keys, '.')) value = value != nullptr ? value->find(key) : nullptr;
    return value;
  }

  /// At those keys, or at the source if they are not written.
  void add(Severity severity, SoundSource source, std::string_view keys, std::string message) const {
    const Value* value = find(source, keys);
    diagnostics_.add({severity, (value != nullptr ? *value : written(source)).where,
                      value != nullptr ? fmt::format("{}.{}", path_of(source), keys) : path_of(source),
                      std::move(message)});
  }

 private:
  const Value& written(SoundSource source) const {
    if (source.kind == SoundSource::Kind::layer)
      return *layers_.entry(static_cast<LayerId>(source.index)).layer;
    return document_.find(source.kind == SoundSource::Kind::track ? "sound" : "shots")
        ->list()
        ->at(source.index);
  }

  std::string path_of(SoundSource source) const {
    if (source.kind == SoundSource::Kind::layer)
      return layers_.entry(static_cast<LayerId>(source.index)).path;
    return fmt::format("{}[{}]", source.kind == SoundSource::Kind::track ? "sound" : "shots", source.index);
  }

  const Value& document_;
  const LayerDirectory& layers_;
  Diagnostics& diagnostics_;
};

// Each of these returns what is wrong, or "".

std::string fault_in_ducker_name(const Scene& scene, const Value& name, const SoundDirectory& sounds) {
  const auto layer = std::ranges::find(scene.layers, *name.text(), &SceneLayer::name);
  if (layer == scene.layers.end()) {
    return fmt::format("no track, video or shot is called {}{}", summary(name),
                       suggestion(*name.text(), sounds.names()));
  }
  // One without a behaviour has its own errors.
  return layer->behaviour ? fmt::format(R"(expected a track, a video or a shot, but {} is of type "{}")",
                                        summary(name), layer->type.name)
                          : "";
}

std::string fault_in_duck_chain(const Scene& scene, SoundSource first, const SoundDirectory& sounds) {
  std::vector<SoundSource> chain{first};
  std::string names = name_in(scene, first);
  while (const SoundPath* next = sounds.ducker_of(chain.back())) {
    names += " -> " + duck_of(scene, chain.back())->by;
    if (std::ranges::find(chain, next->front()) != chain.end()) {
      // A circle is reported once, at the earliest of its sounds.
      return next->front() == first && first == std::ranges::min(chain) ? "this is circular: " + names : "";
    }
    if (chain.size() == longest_duck_chain)
      return fmt::format("this leads through more than {} sounds, which is the limit", longest_duck_chain);
    chain.push_back(next->front());
  }
  return "";
}

std::string rounded_seconds(Seconds time) { return fmt::format("{} s", std::round(time * 1000) / 1000); }

void check_track_fits(const SoundTrack& track, SoundSource source, const SceneSettings& settings,
                      const SoundFindings& findings) {
  const auto warn = [&](std::string_view key, std::string message) {
    findings.add(Severity::warning, source, key, std::move(message));
  };
  if (std::ranges::max(track.gain.values()) == 0) return;
  const Seconds end = end_of_sound(settings);
  const Seconds runs_out = track.offset + track.excerpt().length;
  if (track.offset >= end) {
    warn("offset", fmt::format("it starts at {}, but the scene ends at {}, so it is never heard",
                               rounded_seconds(track.offset), rounded_seconds(settings.duration)));
  } else if (!track.cut.loop && runs_out <= 0) {
    warn("offset", fmt::format("it is over at {}, before the scene starts, so it is never heard",
                               rounded_seconds(runs_out)));
  } else if (track.outlasts(end)) {
    warn("file",
         fmt::format(R"(the scene's end at {} cuts off the last {} of it; give it a "fade_out", an "end" )"
                     R"(or a "trim", or lengthen the "duration")",
                     rounded_seconds(settings.duration), rounded_seconds(track.stop(runs_out) - end)));
  }
}

/// Footage that the end cuts off is in plain sight, and so gets no warning.
void check_footage_is_reached(const Scene& scene, SoundSource source, const SoundFindings& findings) {
  const auto id = static_cast<LayerId>(source.index);
  if (!scene.layer(id).behaviour->traits().playback->is_heard()) return;
  const SceneSettings& settings = scene.settings;
  const Seconds end = Clock(settings.time_scale, settings.step_rate).scene_time({end_of_sound(settings)});
  const Seconds starts = FootageClock(scene, id).starts();
  if (starts <= 0 || starts < end) return;
  findings.add(
      Severity::warning, source, "start",
      fmt::format("its footage starts at {}, but the scene's clock stops at {}, so it is never heard",
                  rounded_seconds(starts), rounded_seconds(end)));
}

}  // namespace

void check_sound_names(const Scene& scene, const Value& document, const LayerDirectory& layers,
                       Diagnostics& diagnostics) {
  if (scene.shots.size() != shots_in(document).size()) return;  // one could not be played
  const SoundFindings findings(document, layers, diagnostics);
  std::set<std::string_view> shot_names;
  for (const SceneShot& shot : scene.shots) shot_names.insert(shot.name);
  std::optional<SoundDirectory> sounds;
  for (const SoundSource source : sound_sources(scene)) {
    const std::string& name = name_in(scene, source);
    if (source.kind == SoundSource::Kind::track && !name.empty() && shot_names.contains(name))
      findings.add(Severity::error, source, "name",
                   fmt::format(R"(the name "{}" is already taken by a shot)", name));
    const Value* by = findings.find(source, "duck.by");
    if (by == nullptr || by->text() == nullptr) continue;
    if (!sounds) sounds.emplace(scene);
    std::string fault = sounds->ducker_of(source) != nullptr ? fault_in_duck_chain(scene, source, *sounds)
                                                             : fault_in_ducker_name(scene, *by, *sounds);
    if (!fault.empty()) findings.add(Severity::error, source, "duck.by", std::move(fault));
  }
}

void check_sound_fits(const Scene& scene, const Value& document, const LayerDirectory& layers,
                      Diagnostics& diagnostics) {
  const SoundFindings findings(document, layers, diagnostics);
  for (const SoundSource source : sound_sources(scene)) {
    if (source.kind == SoundSource::Kind::track)
      check_track_fits(*scene.sound[source.index], source, scene.settings, findings);
    if (source.kind == SoundSource::Kind::layer) check_footage_is_reached(scene, source, findings);
  }
}

}  // namespace fxreel
