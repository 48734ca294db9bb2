#include "world/workload.hpp"

#include <algorithm>

#include "surfaces/surface.hpp"
#include "world/lifetime.hpp"
#include "world/step_limit.hpp"

namespace fxreel {
namespace {

// As measured, in moves of a particle.
constexpr double work_of_a_layer = 50;
constexpr double work_of_a_moving_segment = 15;

double work_of_a_step(const Scene& scene) {
  double work = work_of_a_layer;  // the world's own
  for (const LayerId id : scene.layer_ids()) {
    const Layer& layer = *scene.layer(id).behaviour;
    if (layer.traits().stage != StepStage::closed_form)
      work += work_of_a_layer + layer.traits().most_particles + layer.most_emitted(scene, id);
    const Surface* surface = layer.traits().surface;
    if (surface == nullptr) continue;
    if (!stands_still(scene, id) || !std::ranges::all_of(surface->path, &Animated<Vec2>::is_constant))
      work += work_of_a_layer + work_of_a_moving_segment * static_cast<double>(surface->segment_count());
  }
  return work;
}

}  // namespace

Workload workload_to_reach(const Scene& scene, OutputTime to, std::optional<OutputTime> from) {
  Workload workload;
  workload.steps = own_steps_until(scene, to) - own_steps_until(scene, from.value_or(OutputTime{}));
  workload.moves = static_cast<double>(workload.steps) * work_of_a_step(scene);
  for (const SceneShot& shot : scene.shots) {
    if (to.seconds < shot.start || to.seconds >= shot.end) continue;
    const auto in_shot = [&shot](OutputTime time) {
      return OutputTime{shot.from + time.seconds - shot.start};
    };
    const bool was_in_view = from && from->seconds >= shot.start;
    const Workload of_shot = workload_to_reach(*shot.scene, in_shot(to),
                                               was_in_view ? std::optional(in_shot(*from)) : std::nullopt);
    workload.steps = std::max(workload.steps, of_shot.steps);
    workload.moves += of_shot.moves;
  }
  return workload;
}

}  // namespace fxreel
