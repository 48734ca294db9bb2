#pragma once

#include <vector>

#include "scene/shot_keys.hpp"
#include "world/scene.hpp"

namespace fxreel {

/// Lays the shots of one scene end to end, and makes the checks that span several.
class ShotSequence {
 public:
  explicit ShotSequence(const Rect& frame) : frame_(frame) {}
  /// The next shot with its transition and its start. An `end` among its keys becomes a `duration`.
  SceneShot begin(std::string name, ShotKeys& keys, const Value& written, Reader& reader) const;
  /// That shot, once it has its scene. One that has none is left out.
  void add(SceneShot shot, const ShotKeys& keys, const Value& written, Reader& reader);
  std::vector<SceneShot> finish() && { return std::move(shots_); }

 private:
  Rect frame_;
  std::vector<SceneShot> shots_;
};

/// That no two shots or layers share a name, and the limit on particles. For a scene without other errors.
void check_shots(const Scene& scene, const Value& document, Diagnostics& diagnostics);

}  // namespace fxreel
