#include "golden/frame_choice.hpp"

#include <algorithm>

#include "base/interrupt.hpp"
#include "draw/painter.hpp"
#include "render/survey_frames.hpp"
#include "sim/camera_view.hpp"

namespace fxreel {
namespace {

constexpr Seconds longest_span = 20;    // a later frame is tried only for a layer that starts there
constexpr std::size_t most_parts = 24;  // shots and transitions that get a frame of their own
constexpr std::array favourite_places{0.5, 0.2, 0.8};  // as shares of the span

/// Whether a layer itself, without its children, draws anything inside the frame.
bool draws_anything(const World& world, LayerId id, const Moment& moment) {
  const Rect window = world.stage().window;
  const Vec2 pixels =
      window.size() * (512 / std::max(window.size().x, window.size().y));  // any size would do
  const PixelSize size{static_cast<int>(std::ceil(pixels.x)), static_cast<int>(std::ceil(pixels.y))};
  const Projection projection =
      projection_of(world, moment.scene_time, size).in(view_space_of(world.scene(), id));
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
  Reel reel(loaded.scene, loaded.stage);
  std::set<FrameNumber> frames = frames_to_survey(*loaded.scene, span_);
  frames.insert(recorded.begin(), std::ranges::lower_bound(recorded, settings.frame_count()));
  for (const FrameNumber frame : frames) {
    throw_if_interrupted();
    reel.seek(settings.fps.time_of(frame));
    reel.visit(std::bind_front(&Candidate::take_in, &candidates_.emplace_back(Candidate{.frame = frame})));
  }
}

void FrameSurvey::Candidate::take_in(const std::string& prefix, const Reel& reel) {
  const World& world = reel.world();
  for (const LayerId id : world.scene().layer_ids()) {
    const Moment moment = world.moment(id, reel.scene_time());
    constexpr double faintest = 0.05;
    if (!moment.present || moment.opacity < faintest) continue;
    const std::string name = prefix + world.scene().layer(id).name;
    present.insert(name);
    if (draws_anything(world, id, moment)) drawn.insert(name);
  }
  if (reel.shots().empty()) return;
  const Reel::Playing& newest = reel.shots().back();
  constexpr double plainly_under_way = 0.3;  // to either side of the middle
  if (!newest.through) {
    parts.insert(prefix + newest.shot->name);
  } else if (std::abs(*newest.through - 0.5) < plainly_under_way) {
    parts.insert(prefix + newest.shot->name + " coming in");
  }
}

FrameSurvey::Coverage FrameSurvey::coverage(const FrameList& frames) const {
  Candidate all;
  for (const Candidate& candidate : candidates_) {
    if (std::ranges::find(frames, candidate.frame) == frames.end()) continue;
    all.parts.insert(candidate.parts.begin(), candidate.parts.end());
    all.drawn.insert(candidate.drawn.begin(), candidate.drawn.end());
    all.present.insert(candidate.present.begin(), candidate.present.end());
  }
  return {all.parts.size(), all.drawn.size(), all.present.size()};
}

FrameList FrameSurvey::best(const std::set<FrameNumber>& excluded) const {
  std::vector<const Candidate*> open;
  for (const Candidate& candidate : candidates_) {
    if (!excluded.contains(candidate.frame)) open.push_back(&candidate);
  }
  FrameList chosen;
  while (!open.empty() && chosen.size() < most_parts) {
    const double place = favourite_places.at(chosen.size() % favourite_places.size());
    const auto merit = [&](const Candidate* candidate) {
      FrameList with_it = chosen;
      with_it.push_back(candidate->frame);
      const double distance =
          std::abs(static_cast<double>(candidate->frame) - place * static_cast<double>(span_));
      return std::tuple(coverage(with_it), candidate->drawn.size(), -distance);
    };
    const auto winner = std::ranges::max_element(open, {}, merit);
    const bool shows_another_part = std::get<0>(std::get<0>(merit(*winner))) > std::get<0>(coverage(chosen));
    if (chosen.size() >= favourite_places.size() && !shows_another_part) break;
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
