#include "golden/frame_choice.hpp"

#include <algorithm>

#include "base/job_context.hpp"
#include "golden/sightings.hpp"
#include "render/survey_frames.hpp"

namespace fxreel {
namespace {

constexpr Seconds longest_span = 20;  // a later frame is tried only for a layer that starts there
constexpr std::array favourite_places{0.5, 0.2, 0.8};  // as shares of the span

}  // namespace

FrameSurvey::FrameSurvey(const LoadedScene& loaded, const FrameList& recorded) {
  const SceneSettings& settings = loaded.scene->settings;
  span_ = std::min(settings.frame_count(), settings.fps.frames_before({longest_span}));
  Reel reel(loaded.scene, loaded.stage, loaded.snapshots);
  std::set<FrameNumber> frames = frames_to_survey(*loaded.scene, span_);
  for (const FrameNumber frame : frames_in_shots(*loaded.scene)) frames.insert(frame);
  frames.insert(recorded.begin(), std::ranges::lower_bound(recorded, settings.frame_count()));
  for (const FrameNumber frame : frames) {
    throw_if_stopped();
    reel.seek(settings.fps.time_of(frame));
    reel.visit(std::bind_front(&Sight::take_in, &sights_[frame]));
  }
}

void FrameSurvey::Sight::take_in(const std::string& prefix, const Reel& reel) {
  const World& world = reel.world();
  for (const LayerId id : world.scene().layer_ids()) {
    const Moment moment = world.moment(id, reel.scene_time());
    if (!moment.present || moment.opacity < faintest_opacity) continue;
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

void FrameSurvey::Sight::add(const Sight& other) {
  parts.insert(other.parts.begin(), other.parts.end());
  drawn.insert(other.drawn.begin(), other.drawn.end());
  present.insert(other.present.begin(), other.present.end());
}

FrameSurvey::Coverage FrameSurvey::Sight::beyond(const Sight& seen) const {
  const auto count_new = [](const std::set<std::string>& names, const std::set<std::string>& known) {
    return std::ranges::count_if(names, [&known](const std::string& name) { return !known.contains(name); });
  };
  return {count_new(parts, seen.parts), count_new(drawn, seen.drawn), count_new(present, seen.present)};
}

FrameSurvey::Coverage FrameSurvey::coverage(const FrameList& frames) const {
  Sight all;
  for (const FrameNumber frame : frames) all.add(sights_.at(frame));
  return all.beyond({});
}

FrameList FrameSurvey::best(const std::set<FrameNumber>& excluded) const {
  FrameList open;
  for (const auto& sight : sights_) {
    if (!excluded.contains(sight.first)) open.push_back(sight.first);
  }
  FrameList chosen;
  Sight seen;
  while (!open.empty()) {
    const double place = favourite_places.at(chosen.size() % favourite_places.size());
    const auto merit = [&](FrameNumber frame) {
      const Sight& sight = sights_.at(frame);
      const double distance = std::abs(static_cast<double>(frame) - place * static_cast<double>(span_));
      return std::tuple(sight.beyond(seen), sight.drawn.size(), -distance);
    };
    const auto winner = std::ranges::max_element(open, {}, merit);
    const bool shows_another_part = std::get<0>(sights_.at(*winner).beyond(seen)) > 0;
    if (chosen.size() >= favourite_places.size() && !shows_another_part) break;
    chosen.push_back(*winner);
    seen.add(sights_.at(*winner));
    open.erase(winner);
  }
  std::ranges::sort(chosen);
  return chosen;
}

bool FrameSurvey::is_as_good_as_best(const FrameList& frames) const {
  const auto is_surveyed = [this](FrameNumber frame) { return sights_.contains(frame); };
  return !frames.empty() && std::ranges::all_of(frames, is_surveyed) && coverage(frames) >= coverage(best());
}

}  // namespace fxreel
