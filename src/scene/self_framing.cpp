#include "scene/self_framing.hpp"

#include <algorithm>
#include <utility>

#include "base/vector_image.hpp"
#include "import/formats/fields.hpp"
#include "scene/assembly.hpp"
#include "scene/frame_around.hpp"

namespace fxreel {
namespace {

constexpr Seconds surveyed_span = 12;
constexpr int moments = 32;
// A burst of a few particles flies elsewhere with each seed, and the frame should suit them all.
constexpr int most_seeds = 6;
constexpr std::size_t enough_particles = 3000;

std::optional<Scene> plain_scene(const Document& document, Assets& assets) {
  const SceneSurroundings surroundings{[](Vec2 canvas) {
                                         return Screen{whole_pixels(canvas), {}};
                                       },
                                       [](const Screen&) { return std::vector<std::string>(); },
                                       {},
                                       [](Scene&, const Value&, const LayerDirectory&) {}};
  Diagnostics diagnostics;
  BoundScene bound = assemble_scene(document, {}, surroundings, assets, diagnostics);
  return diagnostics.error_count() == 0 ? std::optional(std::move(bound.scene)) : std::nullopt;
}

void survey(const Scene& scene, Seconds span, SeenPatches& seen) {
  const SceneSettings& settings = scene.settings;
  World world(std::make_shared<const Scene>(scene),
              stage_for(settings.canvas, settings.fit, {whole_pixels(settings.canvas), {}}));
  for (int i = 0; i < moments; ++i) seen.add(world, world.seek({span * (i + 0.5) / moments}));
}

SeenPatches seen_in(Scene scene) {
  SeenPatches seen;
  const Seconds duration = scene.settings.duration;
  try {
    for (int i = 0; i < most_seeds && seen.particles.size() < enough_particles; ++i, ++scene.settings.seed) {
      // The second try looks further if the first saw nothing.
      const bool may_start_late = i == 1 && seen.particles.empty();
      survey(scene, std::min(duration, surveyed_span * (may_start_late ? 10 : 1)), seen);
    }
  } catch (const Failure& failure) {
    if (failure.fault() != Fault::input) throw;  // a limit that drawing it will name
  }
  return seen;
}

}  // namespace

void frame_if_wanted(Document& document, Assets& assets) {
  if (!std::exchange(document.wants_frame, false)) return;
  const std::optional<Scene> scene = plain_scene(document, assets);
  const Rect frame = frame_around(scene ? seen_in(*scene) : SeenPatches());
  Value framed = located(Value::Object{{"canvas", written(frame.size())},
                                       {"camera", Value::Object{{"position", written(frame.center())}}}},
                         document.root.where);
  overlay(framed, document.root);  // so that these come first in a scene that `import` writes
  framed.where = document.root.where;
  document.root = std::move(framed);
}

}  // namespace fxreel
