#include "media/sound/sound_excerpt.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace fxreel {
namespace {

class SoundExcerpt final : public SoundFeed {
 public:
  SoundExcerpt(std::shared_ptr<SoundFeed> whole, const Excerpt& excerpt)
      : whole_(std::move(whole)),
        from_(std::llround(excerpt.from * sound_rate)),
        lap_length_(std::max(1.0, excerpt.length * sound_rate)),
        loops_(excerpt.loops) {}

  void read(SampleNumber first, std::span<StereoSample> samples) override {
    std::ranges::fill(samples, StereoSample{});
    const SampleNumber end = first + std::ssize(samples);
    const auto laps_before = static_cast<std::int64_t>(static_cast<double>(first - 1) / lap_length_);
    for (std::int64_t lap = loops_ ? std::max<std::int64_t>(0, laps_before) : 0; start_of(lap) < end; ++lap) {
      const SampleNumber from = std::max(first, start_of(lap));
      const SampleNumber to = std::min(end, start_of(lap + 1));
      if (from < to) {
        read_in_lap(from - start_of(lap), samples.subspan(static_cast<std::size_t>(from - first),
                                                          static_cast<std::size_t>(to - from)));
      }
      if (!loops_) break;
    }
  }

 private:
  SampleNumber start_of(std::int64_t lap) const {
    return std::llround(static_cast<double>(lap) * lap_length_);
  }

  void read_in_lap(SampleNumber first, std::span<StereoSample> samples) {
    // Going back means decoding from the file's start, which a short loop would do too often.
    constexpr double longest_kept = 30.0 * sound_rate;
    if (!loops_ || lap_length_ > longest_kept) return whole_->read(from_ + first, samples);
    if (lap_.empty()) {
      std::vector<StereoSample> lap(static_cast<std::size_t>(lap_length_) + 2);
      whole_->read(from_, lap);
      lap_ = std::move(lap);
    }
    std::copy_n(lap_.begin() + first, samples.size(), samples.begin());
  }

  std::shared_ptr<SoundFeed> whole_;
  SampleNumber from_;
  double lap_length_;  // samples
  bool loops_;
  std::vector<StereoSample> lap_;
};

class SoundCircle final : public SoundFeed {
 public:
  SoundCircle(std::shared_ptr<SoundFeed> lap, SampleNumber period)
      : laps_(std::move(lap), {.length = static_cast<double>(period) / sound_rate, .loops = true}),
        period_(period) {}

  void read(SampleNumber first, std::span<StereoSample> samples) override {
    laps_.read((first % period_ + period_) % period_, samples);
  }

 private:
  SoundExcerpt laps_;
  SampleNumber period_;
};

}  // namespace

std::unique_ptr<SoundFeed> excerpt_of(std::shared_ptr<SoundFeed> whole, const Excerpt& excerpt) {
  return std::make_unique<SoundExcerpt>(std::move(whole), excerpt);
}

std::unique_ptr<SoundFeed> circle_of(std::shared_ptr<SoundFeed> lap, SampleNumber period) {
  return std::make_unique<SoundCircle>(std::move(lap), period);
}

}  // namespace fxreel
