#include "golden/audit.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "golden/comparison.hpp"

namespace fxreel {
namespace {

/// It has a job other than showing, as a surface has. Any other layer that shows nothing is a finding.
bool is_invisible(const Layer& layer) { return !layer.can_draw() && layer.light() == nullptr; }

LoadedScene with_layer_hidden(LoadedScene loaded, LayerId id) {
  Scene scene = *loaded.scene;
  scene.layers[index_of(id)].keys.opacity = 0;
  loaded.scene = std::make_shared<const Scene>(std::move(scene));
  return loaded;
}

}  // namespace

std::vector<Audit::Guard> Audit::guards_without_pixels(const Subject& subject, const FrameList& frames) {
  const Scene& scene = *subject.loaded.scene;
  std::vector<Guard> guards(scene.layers.size(), Guard::absent);
  World world(subject.loaded.scene, subject.loaded.stage);
  for (const FrameNumber frame : frames) {
    const Seconds time = world.seek(subject.settings().fps.time_of(frame));
    for (const LayerId id : scene.layer_ids()) {
      const Moment moment = world.moment(id, time);
      Guard& guard = guards[index_of(id)];
      if (!moment.present || guard == Guard::unnoticed) continue;
      // A parent that draws nothing is judged through its children, which are audited too.
      guard = is_invisible(world.layer(id)) ? Guard::by_hash : Guard::unnoticed;
    }
  }
  return guards;
}

bool Audit::notices_hiding(LayerId hidden, const Subject& subject, const FrameList& frames) const {
  bool noticed = false;
  VisitingSink sink([&](FrameNumber frame, const Image& image) {
    const Image golden =
        goldens_.read_image(GoldenFolder::image_file(scene_, subject.device, frame)).value_or(Image());
    Result result;
    judge_images(golden, image,
                 subject.tolerance(*manifest_.find(subject.device, frame), renderer_.driver().fingerprint()),
                 result);
    noticed = result.verdict == Verdict::differs;
  });
  // One at a time, since the first is usually enough.
  Shooting shooting(with_layer_hidden(subject.loaded, hidden), subject.quality);
  for (std::size_t i = 0; i < frames.size() && !noticed; ++i)
    renderer_.render(shooting, std::span(frames).subspan(i, 1), sink);
  return noticed;
}

void Audit::examine(const Subject& subject, const FrameList& frames) {
  const std::vector<Guard> guards = guards_without_pixels(subject, frames);
  for (const LayerId id : subject.loaded.scene->layer_ids()) {
    Guard& best = guards_[subject.loaded.scene->layer(id).name];
    const Guard guard = guards[index_of(id)];
    if (best == Guard::by_pixels || guard == Guard::absent) continue;
    best = notices_hiding(id, subject, frames) ? Guard::by_pixels : std::max(best, guard);
  }
}

Result Audit::result() const {
  Result result{.scene = scene_, .device = "audit"};
  std::vector<std::string> invisible;
  for (const auto& [layer, guard] : guards_) {
    if (guard == Guard::by_hash) invisible.push_back(layer);
    if (guard > Guard::unnoticed) continue;
    result.details.push_back(fmt::format("layer {}: {}", layer,
                                         guard == Guard::absent
                                             ? "exists in none of the frames"
                                             : "hiding it changes no frame beyond the tolerance"));
  }
  if (!result.details.empty()) {
    result.verdict = Verdict::unguarded;
    result.message = "the goldens would not notice the loss of " + counted(result.details.size(), "layer");
    return result;
  }
  result.message = fmt::format("the pixels guard {}", counted(guards_.size() - invisible.size(), "layer"));
  if (!invisible.empty())
    result.message +=
        fmt::format("; only state hashes guard what draws nothing: {}", listed(invisible, "and"));
  return result;
}

}  // namespace fxreel
