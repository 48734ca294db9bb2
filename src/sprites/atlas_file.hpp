#pragma once

#include "sprites/sprite_source.hpp"

namespace fxreel {

/// The JSON of TexturePacker, Aseprite, pixi or Phaser, with the images that it names. Throws an input
/// `Failure` whose message is the bare reason.
SpriteSource read_atlas(InputFiles& files, const std::filesystem::path& path);

}  // namespace fxreel
