#include "param/integral.hpp"

#include <array>
#include <map>
#include <mutex>

#include "base/job_context.hpp"

namespace fxreel {

/// Sums by the midpoint rule on a fixed grid, as far as it is asked. Any thread may ask, in any order.
class DrivenIntegral {
 public:
  DrivenIntegral(Animated<double> rate, Seconds origin) : rate_(std::move(rate)), origin_(origin) {}

  double until(Seconds time) {
    const std::scoped_lock lock(mutex_);
    Side& side = sides_.at(time < origin_ ? 1 : 0);
    const double way = time < origin_ ? -1 : 1;
    const double place = std::abs(time - origin_) * pieces;
    const auto piece = static_cast<std::size_t>(place);
    const std::size_t second = piece / pieces;
    while (side.totals.size() <= second) {
      throw_if_stopped();
      side.totals.push_back(totals_in(side.totals.size() - 1, side, way).back());
    }
    const Totals& totals = totals_in(second, side, way);
    return way * mix(totals.at(piece % pieces), totals.at(piece % pieces + 1), place - std::floor(place));
  }

 private:
  static constexpr std::size_t pieces = 256;  // of a second
  using Totals = std::array<double, pieces + 1>;

  /// After the origin, or before it.
  struct Side {
    std::vector<double> totals{0};  // at each whole second
    std::map<std::size_t, Totals> recent;
  };

  const Totals& totals_in(std::size_t second, Side& side, double way) const {
    constexpr std::size_t most_kept = 16;
    if (const auto kept = side.recent.find(second); kept != side.recent.end()) return kept->second;
    if (side.recent.size() == most_kept) side.recent.clear();
    Totals& totals = side.recent[second] = {side.totals[second]};
    for (std::size_t i = 0; i < pieces; ++i) {
      const Seconds middle = (static_cast<double>(second * pieces + i) + 0.5) / pieces;
      totals.at(i + 1) = totals.at(i) + rate_.at(origin_ + way * middle) / pieces;
    }
    return totals;
  }

  Animated<double> rate_;
  Seconds origin_;
  std::mutex mutex_;
  std::array<Side, 2> sides_;
};

double Integral::driven_until(Seconds time) const { return driven_->until(time); }

Integral::Integral(const Animated<double>& rate, Seconds near) : samples_{{0, rate.key_values().front(), 0}} {
  if (rate.is_driven()) driven_ = std::make_shared<DrivenIntegral>(rate, near);
  if (rate.is_constant() || driven_) return;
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
    if (ease.jumps()) append(to, rate.key_values()[span]);
    for (int i = 1; i < pieces && !ease.jumps(); ++i) {
      const double progress = static_cast<double>(i) / pieces;
      append(mix(from, to, progress), rate.at(Timeline::Cursor{span, ease(progress)}));
    }
    append(to, rate.key_values()[span + 1]);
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
