#include "media/sound/ducking.hpp"

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

namespace fxreel {
namespace {

/// The mean square of the louder side.
double power_of(std::span<const StereoSample> samples) {
  double left = 0;
  double right = 0;
  for (const StereoSample sample : samples) {
    left += sample.left * sample.left;
    right += sample.right * sample.right;
  }
  return std::max(left, right) / static_cast<double>(samples.size());
}

class DuckedSound final : public SoundFeed {
 public:
  DuckedSound(std::unique_ptr<SoundFeed> feed, std::unique_ptr<SoundFeed> side_chain, const Ducking& ducking)
      : feed_(std::move(feed)),
        side_chain_(std::move(side_chain)),
        least_power_(factor_of(2 * ducking.threshold)),
        envelope_(ducking.shape, std::bind_front(&DuckedSound::listen, this),
                  [gain = ducking.gain](double depth) { return 1 + (gain - 1) * depth; }) {}

  void read(SampleNumber first, std::span<StereoSample> samples) override {
    feed_->read(first, samples);
    envelope_.apply(first, samples);
  }

 private:
  void listen(Tick first, std::span<float> depths) {
    std::vector<StereoSample> samples(depths.size() * samples_per_tick);
    side_chain_->read(first * samples_per_tick, samples);
    for (std::size_t i = 0; i < depths.size(); ++i) {
      if (power_of(std::span(samples).subspan(i * samples_per_tick, samples_per_tick)) > least_power_)
        depths[i] = 1;
    }
  }

  std::unique_ptr<SoundFeed> feed_;
  std::unique_ptr<SoundFeed> side_chain_;
  double least_power_;
  DipEnvelope envelope_;  // from 0 to 1
};

}  // namespace

std::unique_ptr<SoundFeed> ducked(std::unique_ptr<SoundFeed> feed, std::unique_ptr<SoundFeed> side_chain,
                                  const Ducking& ducking) {
  return std::make_unique<DuckedSound>(std::move(feed), std::move(side_chain), ducking);
}

}  // namespace fxreel
