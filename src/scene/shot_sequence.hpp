#pragma once

#include <vector>

#include "scene/shot_keys.hpp"
#include "world/scene.hpp"

namespace fxreel {

/// Lays the shots of one scene end to end, and makes the checks that span several.
class ShotSequence {
 public:
  explicit ShotSequence(const Rect& frame) : frame_(frame) {}

  /// Gives a shot its transition and its times. The reader's path must be at the shot.
  void add(SceneShot shot, const ShotKeys& keys, const Value& written, Reader& reader);
  std::vector<SceneShot> finish() && { return std::move(shots_); }

 private:
  Rect frame_;
  std::vector<SceneShot> shots_;
};

/// That no two shots or layers share a name, and the limit on particles. For a scene without other errors.
void check_shots(const Scene& scene, const Value& document, Diagnostics& diagnostics);

}  // namespace fxreel
