#pragma once

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "media/sound/sound_feed.hpp"

namespace fxreel {

/// Lets reads overlap while the feed itself is only asked for what is new.
class SoundWindow {
 public:
  /// A view may start `history` samples before an earlier one without the feed being read again.
  SoundWindow(std::shared_ptr<SoundFeed> feed, SampleNumber history)
      : feed_(std::move(feed)), history_(history) {}

  /// Valid until the next call.
  std::span<const StereoSample> view(SampleNumber first, SampleNumber end) {
    if (first < first_ || first > first_ + std::ssize(samples_)) {
      samples_.clear();
      first_ = first;
    }
    if (const SampleNumber known = first_ + std::ssize(samples_); end > known) {
      constexpr SampleNumber ahead = 1024;  // so that small views do not make small reads
      const SampleNumber stale = std::max<SampleNumber>(0, first - history_ - first_);
      std::vector<StereoSample> fresh(static_cast<std::size_t>(end + ahead - known));
      feed_->read(known, fresh);
      samples_.erase(samples_.begin(), samples_.begin() + stale);
      samples_.insert(samples_.end(), fresh.begin(), fresh.end());
      first_ += stale;
    }
    return std::span(samples_).subspan(static_cast<std::size_t>(first - first_),
                                       static_cast<std::size_t>(end - first));
  }

 private:
  std::shared_ptr<SoundFeed> feed_;
  SampleNumber history_;
  SampleNumber first_ = 0;
  std::vector<StereoSample> samples_;
};

}  // namespace fxreel
