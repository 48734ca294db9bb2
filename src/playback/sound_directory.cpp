#include "playback/sound_directory.hpp"

#include "playback/playback.hpp"
#include "playback/sound_track.hpp"

namespace fxreel {

std::vector<SoundSource> sound_sources(const Scene& scene) {
  using enum SoundSource::Kind;
  std::vector<SoundSource> sources;
  for (std::size_t i = 0; i < scene.sound.size(); ++i) sources.push_back({track, i});
  for (std::size_t i = 0; i < scene.layers.size(); ++i) {
    const Layer* behaviour = scene.layers[i].behaviour.get();
    if (behaviour != nullptr && behaviour->traits().playback != nullptr) sources.push_back({layer, i});
  }
  for (std::size_t i = 0; i < scene.shots.size(); ++i) sources.push_back({shot, i});
  return sources;
}

const std::string& name_in(const Scene& scene, SoundSource source) {
  if (source.kind == SoundSource::Kind::track) return scene.sound[source.index]->name;
  return source.kind == SoundSource::Kind::layer ? scene.layers[source.index].name
                                                 : scene.shots[source.index].name;
}

const Duck* duck_of(const Scene& scene, SoundSource source) {
  const auto given = [](const std::optional<Duck>& duck) { return duck ? &*duck : nullptr; };
  if (source.kind == SoundSource::Kind::track) return given(scene.sound[source.index]->duck);
  return source.kind == SoundSource::Kind::layer
             ? given(scene.layers[source.index].behaviour->traits().playback->duck)
             : given(scene.shots[source.index].duck);
}

void SoundDirectory::add_scene(const Scene& scene, const std::string& prefix, const SoundPath& shots) {
  for (const SoundSource source : sound_sources(scene)) {
    const std::string& name = name_in(scene, source);
    if (name.empty()) continue;
    SoundPath path = shots;
    path.push_back(source);
    paths_.emplace(prefix + name, path);
    if (source.kind == SoundSource::Kind::shot)
      add_scene(*scene.shots[source.index].scene, prefix + name + '/', path);
  }
}

const SoundPath* SoundDirectory::called(const std::string& name) const {
  const auto found = paths_.find(name);
  return found != paths_.end() ? &found->second : nullptr;
}

const SoundPath* SoundDirectory::called_from(std::optional<LayerId> user, const std::string& name) const {
  for (; user; user = scene_.layer(*user).parent) {
    if (const SoundPath* path = called(scene_.layer(*user).name + '/' + name)) return path;
  }
  return called(name);
}

const SoundPath* SoundDirectory::ducker_of(SoundSource source) const {
  const Duck* duck = duck_of(scene_, source);
  if (duck == nullptr) return nullptr;
  const bool is_layer = source.kind == SoundSource::Kind::layer;
  return called_from(is_layer ? std::optional(static_cast<LayerId>(source.index)) : std::nullopt, duck->by);
}

std::vector<std::string> SoundDirectory::names() const {
  std::vector<std::string> names;
  names.reserve(paths_.size());
  for (const auto& [name, path] : paths_) names.push_back(name);
  return names;
}

}  // namespace fxreel
