#include "scene/scene_corrections.hpp"

#include <algorithm>

#include "lighting/light.hpp"
#include "surfaces/surface.hpp"

namespace fxreel {
namespace {

constexpr Correction map_parallax{"map-parallax"};
constexpr Correction tile_collision_shapes{"tile-collision-shapes"};

bool has_parallax(const SceneLayer& layer) { return layer.keys.has_parallax(); }

/// A map writes this key, even if it is empty, for its tiles' shapes and for nothing else.
bool has_more_paths(const SceneLayer& layer) {
  const Surface* surface = layer.behaviour->traits().surface;
  return surface != nullptr && surface->more_paths.paths != nullptr;
}

bool meets_surfaces(const SceneLayer& layer) {
  if (const Light* light = layer.behaviour->traits().light) return light->shadows;
  if (layer.behaviour->traits().stage != StepStage::particles)
    return layer.behaviour->traits().stage == StepStage::bodies;
  const auto parameters = layer.type.copy(*layer.behaviour);
  const auto defaults = layer.type.make();
  return table_of(*parameters).changes_from(table_of(*defaults), 0).find("collide") != nullptr;
}

}  // namespace

void note_corrections_across(const Scene& scene, Reader& reader) {
  if (reader.error_count() > 0) return;  // some layers may be incomplete
  const auto any = [&scene](const auto& test) { return std::ranges::any_of(scene.layers, test); };
  if (scene.camera && any(has_parallax)) reader.note(map_parallax);
  if (any(has_more_paths) && any(meets_surfaces)) reader.note(tile_collision_shapes);
}

}  // namespace fxreel
