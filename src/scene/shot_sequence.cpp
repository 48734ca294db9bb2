#include "scene/shot_sequence.hpp"

#include <fmt/format.h>

#include <set>

#include "shots/reel.hpp"

namespace fxreel {
namespace {

double particles_of_layers(const Scene& scene) {
  double total = 0;
  for (const LayerId id : scene.layer_ids()) {
    const Layer& layer = *scene.layer(id).behaviour;
    total += layer.traits().most_particles + layer.most_emitted(scene, id);
  }
  return total;
}

/// The most that there can be while each shot comes in or plays.
std::vector<double> particles_by_shot(const Scene& scene) {
  const double own = particles_of_layers(scene);
  std::vector<double> totals;
  double before = 0;
  for (const SceneShot& shot : scene.shots) {
    const double in_shot = shot.scene->shots.empty() ? particles_of_layers(*shot.scene)
                                                     : std::ranges::max(particles_by_shot(*shot.scene));
    totals.push_back(own + in_shot + (shot.transition.duration > 0 ? before : 0));
    before = in_shot;
  }
  return totals;
}

}  // namespace

SceneShot ShotSequence::begin(std::string name, ShotKeys& keys, const Value& written, Reader& reader) const {
  SceneShot shot{.name = std::move(name)};
  if (const Value* transition = written.find("transition")) {
    const Reader::Step step(reader, "transition");
    shot.transition = read_transition(*transition, frame_.size(), reader);
  }
  if (!shots_.empty()) shot.start = in_whole_flicks(shots_.back().end - shot.transition.duration);
  if (!keys.end) return shot;
  Findings findings(reader, written);
  if (keys.duration) {
    findings.error("end", R"(give a shot an "end" or a "duration", not both)");
  } else if (*keys.end < shot.start + 0.001) {
    findings.error("end", fmt::format("it ends at {}, but it starts at {}", *keys.end, shot.start));
  } else {
    keys.duration = *keys.end - shot.start;
  }
  return shot;
}

void ShotSequence::add(SceneShot shot, const ShotKeys& keys, const Value& written, Reader& reader) {
  Findings findings(reader, written);
  if (!shot.scene) return;
  shot.duck = keys.duck;
  shot.from = in_whole_flicks(keys.from);
  const Seconds length = in_whole_flicks(keys.duration.value_or(shot.scene->settings.duration - keys.from));
  if (length <= 0) {
    return findings.error("from",
                          fmt::format(R"(its scene ends at {} s; give a "duration" to play on past that)",
                                      shot.scene->settings.duration));
  }
  const Seconds overlap = shot.transition.duration;
  if (overlap > length)
    findings.error("transition", fmt::format("it takes {} s, but the shot lasts only {} s", overlap, length));
  if (!shots_.empty()) {
    const SceneShot& before = shots_.back();
    const Seconds room = in_whole_flicks(before.end - before.start - before.transition.duration);
    if (room >= 0 && overlap > room) {
      findings.error("transition",
                     fmt::format("it takes {} s, but the shot before has only {} s{}", overlap, room,
                                 before.transition.duration > 0 ? " after its own transition" : ""));
    }
  }
  shot.end = in_whole_flicks(shot.start + length);
  if (shot.end > limits::seconds && shot.start <= limits::seconds) {
    findings.error("duration", fmt::format("this brings the shots to {} s, and the limit is {}", shot.end,
                                           limits::seconds));
  }
  shots_.push_back(std::move(shot));
}

void check_shots(const Scene& scene, const Value& document, Diagnostics& diagnostics) {
  if (scene.shots.empty()) return;
  std::set<std::string_view> names;
  for (const SceneLayer& layer : scene.layers) names.insert(layer.name);
  const std::vector<double> particles = particles_by_shot(scene);
  for (std::size_t i = 0; i < scene.shots.size(); ++i) {
    const Value& written = shots_in(document)[i];
    const std::string& name = scene.shots[i].name;
    const std::string path = fmt::format("shots[{}]", i);
    const Location& place = written.find("name") != nullptr ? written.find("name")->where : written.where;
    if (name.empty() || name == "*") {
      diagnostics.error(place, path + ".name", R"(a name cannot be empty or "*")");
    } else if (!names.insert(name).second) {
      diagnostics.error(place, path + ".name",
                        fmt::format(R"(the name "{}" is already taken by a layer or a shot)", name));
    }
    if (particles[i] > limits::particles) {
      diagnostics.error(
          written.where, path,
          fmt::format("this brings the scene to {:.0f} particles at once, and the limit is {:.0f}",
                      particles[i], limits::particles));
    }
  }
}

}  // namespace fxreel
