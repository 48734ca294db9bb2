#pragma once

#include "import/engines/hose_scene.hpp"
#include "import/pixi/emitter.hpp"

namespace fxreel::pixi {

/// The images of a hose, of which there is at least one.
struct Art {
  std::vector<ParticleImage> images;
  Value flip_book;  // null unless they are frames
};

/// Those that the emitter names; else those that the editor's `config.json` pairs it with; else an image of
/// its file's name; else a soft disc, with a warning. Throws `InvalidInput`.
Art art_of(const Emitter& emitter, const Location& where, const ImportContext& context);

}  // namespace fxreel::pixi
