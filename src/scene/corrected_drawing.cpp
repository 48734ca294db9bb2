#include "scene/corrected_drawing.hpp"

#include <algorithm>

namespace fxreel {
namespace {

bool spreads_light(const SceneEffect& effect) {
  return effect.type.name == "blur" || effect.type.name == "bloom";
}

/// Only a fine grid can cover the frame hundreds of times, and a random one needs fewer cells for it.
bool may_pile_up(const SceneEffect& effect) {
  const MeshLayout layout = effect.behaviour->layout();
  return std::max(layout.cells.count(), layout.tiles.count()) >
         (effect.behaviour->is_random() ? 32 * 32 : 128 * 128);
}

void note_corrections_within(const Scene& scene, bool fills_picture, InputFiles& files) {
  fills_picture = fills_picture && scene.settings.fit != CanvasFit::contain;
  const auto note_for = [&files](const std::vector<SceneEffect>& effects, bool on_all_pixels) {
    if (!on_all_pixels && std::ranges::any_of(effects, spreads_light)) files.note({"blur-edges"});
    if (std::ranges::any_of(effects, may_pile_up)) files.note({"grid-overdraw"});
  };
  note_for(scene.effects, fills_picture);
  for (const SceneLayer& layer : scene.layers) {
    note_for(layer.effects, false);
    if (scene.camera && layer.type.name == "points") files.note({"field-copies"});
  }
  for (const SceneShot& shot : scene.shots) note_corrections_within(*shot.scene, false, files);
}

}  // namespace

void note_corrected_drawing(const Scene& scene, InputFiles& files) {
  note_corrections_within(scene, true, files);
}

}  // namespace fxreel
