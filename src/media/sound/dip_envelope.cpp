#include "media/sound/dip_envelope.hpp"

#include <algorithm>
#include <utility>

namespace fxreel {
namespace {

/// From 1 at no distance to 0 at `length`, and level at both ends.
double share_of_dip(Tick distance, Tick length) {
  if (distance <= 0) return 1;
  const double rest = std::max(0.0, 1 - static_cast<double>(distance) / static_cast<double>(length));
  return rest * rest * (3 - 2 * rest);
}

}  // namespace

DipEnvelope::DipEnvelope(DipShape shape, Calls calls, Law law)
    : shape_(shape), calls_(std::move(calls)), law_(std::move(law)) {}

double DipEnvelope::depth_at(Tick tick) {
  if (tick < first_shaped_ || tick >= first_shaped_ + std::ssize(shaped_))
    shape_block(multiple_below(tick, block));
  return shaped_[static_cast<std::size_t>(tick - first_shaped_)];
}

void DipEnvelope::apply(SampleNumber first, std::span<StereoSample> samples) {
  while (!samples.empty()) {
    const Tick tick = multiple_below(first, samples_per_tick) / samples_per_tick;
    SampleNumber into = first - tick * samples_per_tick;
    const std::size_t count = std::min(samples.size(), static_cast<std::size_t>(samples_per_tick - into));
    const double from = law_(depth_at(tick));
    const double slope = (law_(depth_at(tick + 1)) - from) / samples_per_tick;
    for (StereoSample& sample : samples.first(count)) {
      const auto gain = static_cast<float>(from + slope * static_cast<double>(into++));
      sample = {sample.left * gain, sample.right * gain};
    }
    samples = samples.subspan(count);
    first += static_cast<SampleNumber>(count);
  }
}

void DipEnvelope::gather(Tick first, Tick end) {
  first = multiple_below(first, block);
  const bool carries_on = first >= first_called_ && first <= first_called_ + std::ssize(called_);
  called_.erase(called_.begin(), carries_on ? called_.begin() + (first - first_called_) : called_.end());
  first_called_ = first;
  while (first + std::ssize(called_) < end) {
    std::vector<float> fresh(block);
    calls_(first + std::ssize(called_), fresh);
    called_.insert(called_.end(), fresh.begin(), fresh.end());
  }
}

void DipEnvelope::shape_block(Tick first) {
  // A meter is late, so the whole depth is reached a tick early. It lasts to the tick's end, and the hold.
  const Tick before = 1;
  const Tick after = 1 + shape_.hold;
  const Tick last = first + block;
  const Tick first_caller = first - after - shape_.release;
  const Tick last_caller = last + before + shape_.attack;
  gather(first_caller - 1, last_caller + 2);
  const auto called = [this](Tick tick) { return called_[static_cast<std::size_t>(tick - first_called_)]; };

  first_shaped_ = first;
  shaped_.assign(block + 1, 0);
  for (Tick caller = first_caller; caller <= last_caller; ++caller) {
    const float depth = called(caller);
    if (depth == 0) continue;
    // On the side of a neighbour that is as deep, that one's dip covers this one's.
    const Tick from = called(caller - 1) >= depth ? caller : caller - before - shape_.attack;
    const Tick to = called(caller + 1) >= depth ? caller : caller + after + shape_.release;
    for (Tick tick = std::max(from, first); tick <= std::min(to, last); ++tick) {
      const double share = tick < caller ? share_of_dip(caller - before - tick, shape_.attack)
                                         : share_of_dip(tick - caller - after, shape_.release);
      double& deepest = shaped_[static_cast<std::size_t>(tick - first)];
      deepest = std::max(deepest, depth * share);
    }
  }
}

}  // namespace fxreel
