#include "loops/loop_keyframes.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "param/drivers.hpp"
#include "param/timeline.hpp"

namespace fxreel {
namespace {

bool repeats_within(const Timeline& timeline, const LoopFit& fit) {
  constexpr Seconds shortest_cycle = 1e-9;
  return timeline.repeat != Repeat::none && timeline.length() > shortest_cycle &&
         timeline.keys.front().time < fit.lap_start() + fit.period();
}

void fit_wiggle(Wiggle& wiggle, const std::string& key, LoopFit& fit) {
  if (wiggle.rate == 0) return;
  constexpr double fewest = 2;  // with one it would stand still
  wiggle.turns_a_lap = std::max(fewest, LoopFit::whole(wiggle.rate * fit.period()));
  const double rate = wiggle.turns_a_lap / fit.period();
  fit.report_rounding(key + " (the rate of its wiggle)", std::exchange(wiggle.rate, rate), rate,
                      Unit::per_second);
}

/// Angles that are whole turns apart count as equal.
bool look_alike(const Value& a, const Value& b, bool are_angles) {
  const auto alike = [are_angles](const Value& x, const Value& y) { return look_alike(x, y, are_angles); };
  if (a.list() != nullptr && b.list() != nullptr) return std::ranges::equal(*a.list(), *b.list(), alike);
  if (a.number() == nullptr || b.number() == nullptr) return a == b;
  const double gap = *a.number() - *b.number();
  return std::abs(are_angles ? std::remainder(gap, 360) : gap) < 1e-6;
}

}  // namespace

void fit_repeating_keyframes(const Table& table, LoopFit& fit) {
  for (const Keyframed& value : table.keyframed()) {
    if (value.wiggle != nullptr) {
      fit_wiggle(*value.wiggle, value.key, fit);
      continue;
    }
    Timeline& timeline = *value.timeline;
    if (!repeats_within(timeline, fit)) continue;
    const Seconds cycle = timeline.length() * (timeline.repeat == Repeat::ping_pong ? 2 : 1);
    const Seconds fitted = fit.interval(value.key + " (one cycle of its keyframes)", cycle);
    const Seconds wait = timeline.keys.front().time - fit.lap_start();
    if (wait > 0) fit.report_change(value.key, "it repeats before its first key too");
    const Seconds earlier = std::max(0.0, std::ceil(wait / cycle)) * cycle;
    for (Timeline::Key& key : timeline.keys)
      key.time = fit.lap_start() + (key.time - earlier - fit.lap_start()) * (fitted / cycle);
  }
}

std::vector<std::string> open_keyframes(const Table& table, const LoopFit& fit) {
  std::vector<std::string> keys;
  for (const Keyframed& value : table.keyframed()) {
    if (value.timeline == nullptr || repeats_within(*value.timeline, fit)) continue;
    const bool is_angle =
        value.key.ends_with("rotation") || value.key.ends_with("angle") || value.key.ends_with("roll");
    if (!look_alike(value.at(fit.lap_start()), value.at(fit.lap_start() + fit.period()), is_angle))
      keys.push_back(value.key);
  }
  return keys;
}

}  // namespace fxreel
