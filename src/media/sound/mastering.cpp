#include "media/sound/mastering.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "media/sound/limiter.hpp"

namespace fxreel {
namespace {

constexpr Lufs near_enough = 0.05;

struct Levelling {
  LimiterSettings limiter;
  std::optional<Lufs> reached;

  bool misses(Lufs wanted) const { return reached && std::abs(wanted - *reached) > near_enough; }
};

std::unique_ptr<SoundFeed> limited_mix(const RawMix& mix, LimiterSettings settings) {
  if (mix.loops) settings.period = mix.length;
  return limited(mix.open(), settings);
}

/// Starts from the gain that would do without a limiter. What the limiter takes away is made up for with up
/// to `most_drive` more, by the secant method.
Levelling drive_limiter(const RawMix& mix, Lufs wanted, LimiterSettings start, Decibels most_drive) {
  constexpr int most_passes = 8;
  constexpr double least_yield = 0.02;  // LU for a decibel; below this, more gain only flattens the sound
  const auto trial = [&](Decibels gain) {
    // Rounded, so that the last bits of a measurement, which differ between CPUs, seldom matter.
    const LimiterSettings settings{std::round(gain * 100) / 100, start.shape};
    return Levelling{settings, loudness_of(*limited_mix(mix, settings), mix.length)};
  };
  Levelling best = trial(start.gain);
  double yield = 1;
  for (int pass = 1; pass < most_passes && best.misses(wanted); ++pass) {
    const Decibels gain = best.limiter.gain;
    const Levelling next =
        trial(std::min(gain + (wanted - best.reached.value()) / yield, start.gain + most_drive));
    if (!next.reached || next.limiter.gain == gain) break;
    yield = (*next.reached - best.reached.value()) / (next.limiter.gain - gain);
    if (yield < least_yield) break;
    best = next;
  }
  return best;
}

Levelling level_to(const RawMix& mix, Lufs wanted) {
  const std::optional<Lufs> raw = loudness_of(*mix.open(), mix.length);
  if (!raw) return {};
  // Driven hard, the gentle limiter would pump.
  const Levelling gentle = drive_limiter(mix, wanted, {wanted - *raw, gentle_limiting}, 3);
  return gentle.misses(wanted) ? drive_limiter(mix, wanted, {wanted - *raw, brisk_limiting}, 24) : gentle;
}

/// What the feeds of one mix share.
struct Master {
  RawMix mix;
  std::optional<Levelling> found;

  const Levelling& levelling() {
    if (!found) found = mix.loudness ? level_to(mix, *mix.loudness) : Levelling{};
    return *found;
  }
};

class MasteredSound final : public SoundFeed {
 public:
  explicit MasteredSound(std::shared_ptr<Master> master) : master_(std::move(master)) {}

  void read(SampleNumber first, std::span<StereoSample> samples) override {
    if (!feed_) feed_ = limited_mix(master_->mix, master_->levelling().limiter);
    feed_->read(first, samples);
  }

  Mastering mastering() override {
    return {master_->mix.loops, master_->mix.loudness, master_->levelling().reached};
  }

 private:
  std::shared_ptr<Master> master_;
  std::unique_ptr<SoundFeed> feed_;
};

}  // namespace

SoundOpener mastered(RawMix mix) {
  return [master = std::make_shared<Master>(Master{std::move(mix)})] {
    return std::make_unique<MasteredSound>(master);
  };
}

}  // namespace fxreel
