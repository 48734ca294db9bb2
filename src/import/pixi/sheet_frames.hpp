#pragma once

#include <map>

#include "import/engines/hose_scene.hpp"
#include "import/engines/nearby_files.hpp"
#include "sprites/sprite_source.hpp"

namespace fxreel::pixi {

/// The frames of the sprite sheets near an emitter, which a game knows by their names alone.
class SheetFrames {
 public:
  SheetFrames(NearbyFiles& nearby, InputFiles& files) : nearby_(nearby), files_(files) {}

  /// Throws `InvalidInput` if a sheet has it but cannot be read.
  std::optional<ParticleImage> find(const Value& name);

 private:
  NearbyFiles& nearby_;
  InputFiles& files_;
  std::map<std::filesystem::path, SpriteSource> sheets_;
};

}  // namespace fxreel::pixi
