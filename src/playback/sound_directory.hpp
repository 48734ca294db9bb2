#pragma once

#include <compare>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "world/duck.hpp"
#include "world/scene.hpp"

namespace fxreel {

/// One of a scene's tracks, layers or shots.
struct SoundSource {
  enum class Kind { track, layer, shot };

  Kind kind = Kind::track;
  std::size_t index = 0;  // in the scene's list of that kind

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the comparison's 0 for a pointer
  auto operator<=>(const SoundSource&) const = default;
};

/// A source, after the shots that lead down to it.
using SoundPath = std::vector<SoundSource>;

/// Tracks first, then the layers that play footage, then shots.
std::vector<SoundSource> sound_sources(const Scene& scene);
const std::string& name_in(const Scene& scene, SoundSource source);
/// Null if it has none.
const Duck* duck_of(const Scene& scene, SoundSource source);

/// A scene's sources of sound by name; one inside a shot is "shot/name". The scene must outlive it.
class SoundDirectory {
 public:
  explicit SoundDirectory(const Scene& scene) : scene_(scene) { add_scene(scene, "", {}); }

  /// Null if there is no such thing. The layers of a preset find each other first.
  const SoundPath* called_from(std::optional<LayerId> user, const std::string& name) const;
  /// What a source's `duck` names, if anything.
  const SoundPath* ducker_of(SoundSource source) const;
  std::vector<std::string> names() const;

 private:
  void add_scene(const Scene& scene, const std::string& prefix, const SoundPath& shots);
  const SoundPath* called(const std::string& name) const;

  const Scene& scene_;
  std::map<std::string, SoundPath> paths_;
};

}  // namespace fxreel
