#include "param/integral.hpp"

namespace fxreel {

Integral::Integral(const Animated<double>& rate) : samples_{{0, rate.values().front(), 0}} {
  if (rate.is_constant()) return;
  const Timeline& timeline = rate.timeline();
  first_key_ = timeline.keys.front().time;
  repeat_ = timeline.length() > 0 ? timeline.repeat : Repeat::none;
  const auto append = [this](Seconds time, double value) {
    const Sample last = samples_.back();
    samples_.push_back({time, value, last.total + (time - last.time) * (last.rate + value) / 2});
  };
  // Keeps the error of an eased span near a millionth, with bounded memory for thousands of keys.
  const int pieces = timeline.keys.size() < 1000 ? 512 : 16;
  for (std::size_t span = 0; span + 1 < timeline.keys.size(); ++span) {
    const Seconds from = timeline.keys[span].time - first_key_;
    const Seconds to = timeline.keys[span + 1].time - first_key_;
    const Ease& ease = timeline.keys[span + 1].ease;
    if (ease.jumps()) append(to, rate.values()[span]);
    for (int i = 1; i < pieces && !ease.jumps(); ++i) {
      const double progress = static_cast<double>(i) / pieces;
      append(mix(from, to, progress), rate.at(Timeline::Cursor{span, ease(progress)}));
    }
    append(to, rate.values()[span + 1]);
  }
  at_zero_ = since_first_key(0);
}

double Integral::since_first_key(Seconds time) const {
  const Seconds elapsed = time - first_key_;
  const Sample& last = samples_.back();
  if (elapsed <= 0) return elapsed * samples_.front().rate;
  if (elapsed < last.time) return within_keys(elapsed);
  if (repeat_ == Repeat::none) return last.total + (elapsed - last.time) * last.rate;
  const double laps = std::floor(elapsed / last.time);
  if (std::isinf(laps)) return elapsed * last.rate;  // keys all but at one time
  const Seconds rest = std::clamp(elapsed - laps * last.time, 0.0, last.time);
  const bool backward = repeat_ == Repeat::ping_pong && std::fmod(laps, 2) == 1;
  return laps * last.total + (backward ? last.total - within_keys(last.time - rest) : within_keys(rest));
}

double Integral::within_keys(Seconds elapsed) const {
  const auto next = std::ranges::upper_bound(samples_, elapsed, {}, &Sample::time);
  if (next == samples_.end()) return samples_.back().total;
  const Sample& from = *std::prev(next);
  const Seconds part = elapsed - from.time;
  return from.total + part * mix(from.rate, next->rate, part / (next->time - from.time) / 2);
}

}  // namespace fxreel
