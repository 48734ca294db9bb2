#include "golden/audit.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "golden/comparison.hpp"
#include "shots/reel.hpp"

namespace fxreel {
namespace {

/// It has a job other than showing, as a surface has. Any other layer that shows nothing is a finding.
bool is_invisible(const Layer& layer) { return !layer.traits().can_draw && layer.traits().light == nullptr; }

/// A layer in a shot is called after that shot, such as `intro/sparks`.
void add_layer_names(const Scene& scene, const std::string& prefix, std::vector<std::string>& names) {
  for (const SceneLayer& layer : scene.layers) names.push_back(prefix + layer.name);
  for (const SceneShot& shot : scene.shots) add_layer_names(*shot.scene, prefix + shot.name + '/', names);
}

std::shared_ptr<const Scene> with_layer_hidden(Scene scene, std::string_view name) {
  for (SceneLayer& layer : scene.layers) {
    if (layer.name == name) layer.keys.opacity = 0;
  }
  for (SceneShot& shot : scene.shots) {
    if (name.starts_with(shot.name + '/'))
      shot.scene = with_layer_hidden(*shot.scene, name.substr(shot.name.size() + 1));
  }
  return std::make_shared<const Scene>(std::move(scene));
}

}  // namespace

std::map<std::string, Audit::Guard> Audit::guards_without_pixels(const Subject& subject,
                                                                 const FrameList& frames) {
  std::map<std::string, Guard> guards;
  Reel reel(subject.loaded.scene, subject.loaded.stage);
  for (const FrameNumber frame : frames) {
    reel.seek(subject.settings().fps.time_of(frame));
    reel.visit([&guards](const std::string& prefix, const Reel& part) {
      const World& world = part.world();
      for (const LayerId id : world.scene().layer_ids()) {
        // A parent that draws nothing is judged through its children, which are audited too.
        if (world.moment(id, part.scene_time()).present)
          guards[prefix + world.scene().layer(id).name] =
              is_invisible(world.layer(id)) ? Guard::by_hash : Guard::unnoticed;
      }
    });
  }
  return guards;
}

bool Audit::notices_hiding(const std::string& hidden, const Subject& subject, const FrameList& frames) const {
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
  LoadedScene without_it = subject.loaded;
  without_it.scene = with_layer_hidden(*subject.loaded.scene, hidden);
  FrameSampler sampler(without_it, subject.quality);
  for (std::size_t i = 0; i < frames.size() && !noticed; ++i)
    renderer_.render(sampler, std::span(frames).subspan(i, 1), sink);
  return noticed;
}

void Audit::examine(const Subject& subject, const FrameList& frames) {
  const std::map<std::string, Guard> guards = guards_without_pixels(subject, frames);
  std::vector<std::string> names;
  add_layer_names(*subject.loaded.scene, "", names);
  for (const std::string& name : names) {
    Guard& best = guards_[name];
    if (best == Guard::by_pixels || !guards.contains(name)) continue;
    best = notices_hiding(name, subject, frames) ? Guard::by_pixels : std::max(best, guards.at(name));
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
