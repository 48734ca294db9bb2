#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "media/sound_feed.hpp"

namespace fxreel {

/// Passes on a feed that is read once, in order, and notes how much of it is at full scale.
class ClippingMeter final : public SoundFeed {
 public:
  explicit ClippingMeter(std::shared_ptr<SoundFeed> feed) : feed_(std::move(feed)) {}

  void read(SampleNumber first, std::span<StereoSample> samples) override {
    feed_->read(first, samples);
    for (const StereoSample sample : samples) {
      if (std::max(std::abs(sample.left), std::abs(sample.right)) >= 1 && clipped_++ == 0)
        first_clipped_ = seen_;
      ++seen_;
    }
  }

  /// Of the samples so far, from 0 to 1.
  double clipped_share() const {
    return static_cast<double>(clipped_) / static_cast<double>(std::max<SampleNumber>(seen_, 1));
  }
  Seconds first_clipped() const { return static_cast<double>(first_clipped_) / sound_rate; }

 private:
  std::shared_ptr<SoundFeed> feed_;
  SampleNumber seen_ = 0;
  SampleNumber clipped_ = 0;
  SampleNumber first_clipped_ = 0;
};

}  // namespace fxreel
