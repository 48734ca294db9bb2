#include "golden/frame_choice.hpp"

#include <algorithm>

#include "base/interrupt.hpp"
#include "draw/painter.hpp"
#include "render/survey_frames.hpp"

namespace fxreel {
namespace {

constexpr Seconds longest_span = 20;  // a later frame is tried only for a layer that starts there
constexpr std::array favourite_places{0.5, 0.2, 0.8};  // as shares of the span

/// Whether a layer itself, without its children, draws anything inside the frame.
bool draws_anything(const World& world, LayerId id, const Moment& moment) {
  const Rect window = world.stage().window;
  const Vec2 pixels =
      window.size() * (512 / std::max(window.size().x, window.size().y));  // any size would do
  const PixelSize size{static_cast<int>(std::ceil(pixels.x)), static_cast<int>(std::ceil(pixels.y))};
  const Projection projection(world.scene().settings.canvas, window, size);
  Painter painter(projection, moment.pose, Blend::normal());
  world.layer(id).draw(moment, painter);
  return std::ranges::any_of(std::move(painter).finish(), [&](const Node& node) {
    return !intersection(node.bounds, {{}, size.as_vector()}).empty();
  });
}

}  // namespace

FrameSurvey::FrameSurvey(const LoadedScene& loaded, const FrameList& recorded) {
  const SceneSettings& settings = loaded.scene->settings;
  span_ = std::min(settings.frame_count(), settings.fps.frames_before({longest_span}));
  World world(loaded.scene, loaded.stage);
  std::set<FrameNumber> frames = frames_to_survey(*loaded.scene, span_);
  frames.insert(recorded.begin(), std::ranges::lower_bound(recorded, settings.frame_count()));
  for (const FrameNumber frame : frames) {
    throw_if_interrupted();
    const Seconds time = world.seek(settings.fps.time_of(frame));
    Candidate& candidate = candidates_.emplace_back(Candidate{frame, {}, {}});
    for (const LayerId id : loaded.scene->layer_ids()) {
      const Moment moment = world.moment(id, time);
      constexpr double faintest = 0.05;
      if (!moment.present || moment.opacity < faintest) continue;
      candidate.present.insert(id);
      if (draws_anything(world, id, moment)) candidate.drawn.insert(id);
    }
  }
}

std::pair<std::size_t, std::size_t> FrameSurvey::coverage(const FrameList& frames) const {
  Candidate all;
  for (const Candidate& candidate : candidates_) {
    if (std::ranges::find(frames, candidate.frame) == frames.end()) continue;
    all.drawn.insert(candidate.drawn.begin(), candidate.drawn.end());
    all.present.insert(candidate.present.begin(), candidate.present.end());
  }
  return {all.drawn.size(), all.present.size()};
}

FrameList FrameSurvey::best(const std::set<FrameNumber>& excluded) const {
  std::vector<const Candidate*> open;
  for (const Candidate& candidate : candidates_) {
    if (!excluded.contains(candidate.frame)) open.push_back(&candidate);
  }
  FrameList chosen;
  for (const double place : favourite_places) {
    if (open.empty()) break;
    const auto merit = [&](const Candidate* candidate) {
      FrameList with_it = chosen;
      with_it.push_back(candidate->frame);
      const double distance =
          std::abs(static_cast<double>(candidate->frame) - place * static_cast<double>(span_));
      return std::tuple(coverage(with_it), candidate->drawn.size(), -distance);
    };
    const auto winner = std::ranges::max_element(open, {}, merit);
    chosen.push_back((*winner)->frame);
    open.erase(winner);
  }
  std::ranges::sort(chosen);
  return chosen;
}

bool FrameSurvey::is_as_good_as_best(const FrameList& frames) const {
  const auto is_surveyed = [this](FrameNumber frame) {
    return std::ranges::find(candidates_, frame, &Candidate::frame) != candidates_.end();
  };
  return !frames.empty() && std::ranges::all_of(frames, is_surveyed) && coverage(frames) >= coverage(best());
}

}  // namespace fxreel
