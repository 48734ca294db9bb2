#include "layers/ribbon_track.hpp"

#include <algorithm>

namespace fxreel {
namespace {

double distance_between(const BladeEnds& a, const BladeEnds& b) {
  return std::max(length(a[0] - b[0]), length(a[1] - b[1]));
}
BladeEnds blade_between(const BladeEnds& a, const BladeEnds& b, double amount) {
  return {mix(a[0], b[0], amount), mix(a[1], b[1], amount)};
}

}  // namespace

void RibbonTrack::add(Seconds from, Seconds to, const Locator& locate) {
  constexpr double same_place =
      0.05;  // points; the two sides of a jump that leads nowhere lie an instant apart
  const std::optional<BladeEnds> start = locate(from);
  const std::optional<BladeEnds> end = locate(to);
  if (!start || !end) return;
  if (marks_.empty() || from - marks_.back().time > 1e-6 ||
      distance_between(marks_.back().ends, *start) > same_place)
    marks_.push_back({from, *start, true});
  refine(marks_.back(), {to, *end}, 0, locate);
}

void RibbonTrack::refine(Mark from, const Mark& to, int depth, const Locator& locate) {
  constexpr double tolerance = 0.03;  // points
  constexpr int deepest = 5;
  const Seconds time = (from.time + to.time) / 2;
  const std::optional<BladeEnds> middle = depth < deepest ? locate(time) : std::nullopt;
  if (middle && distance_between(*middle, blade_between(from.ends, to.ends, 0.5)) > tolerance) {
    refine(from, {time, *middle}, depth + 1, locate);
    return refine({time, *middle}, to, depth + 1, locate);
  }
  // A rest needs only its two ends.
  const bool rests = !from.starts_a_run && marks_.size() > 1 && to.ends == from.ends &&
                     marks_[marks_.size() - 2].ends == to.ends;
  if (rests) marks_.pop_back();
  marks_.push_back(to);
}

void RibbonTrack::forget_before(Seconds time) {
  while (marks_.size() > 1 && marks_[1].time < time) marks_.pop_front();
}

void RibbonTrack::move_back(Seconds span) {
  for (Mark& mark : marks_) mark.time -= span;
}

std::vector<std::vector<BladeEnds>> RibbonTrack::runs_between(Seconds from, Seconds to) const {
  std::vector<std::vector<BladeEnds>> runs(1);
  for (std::size_t i = marks_.size(); i-- > 1;) {
    const Mark& later = marks_[i];
    const Mark& earlier = marks_[i - 1];
    if (later.starts_a_run) runs.emplace_back();
    if (later.starts_a_run || std::min(later.time, to) <= std::max(earlier.time, from)) continue;
    const auto at = [&](Seconds time) {
      return blade_between(earlier.ends, later.ends,
                           std::clamp((time - earlier.time) / (later.time - earlier.time), 0.0, 1.0));
    };
    if (runs.back().empty()) runs.back().push_back(at(to));
    if (at(from) != runs.back().back()) runs.back().push_back(at(from));
  }
  std::erase_if(runs, [](const std::vector<BladeEnds>& run) { return run.size() < 2; });
  return runs;
}

}  // namespace fxreel
