#include "media/sound/limiter.hpp"

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "media/sound/sound_excerpt.hpp"
#include "media/sound/sound_window.hpp"

namespace fxreel {
namespace {

/// Where it puts a peak. The room is for what the changing gain adds, and for other makers' meters.
constexpr Decibels limited_peak = true_peak_ceiling - 0.2;

class Limiter final : public SoundFeed {
 public:
  Limiter(std::shared_ptr<SoundFeed> feed, const LimiterSettings& settings)
      : window_(std::move(feed), 4 * block),
        gain_(factor_of(settings.gain)),
        highest_(factor_of(true_peak_ceiling) / gain_),
        period_(settings.period),
        envelope_(settings.shape, std::bind_front(&Limiter::find_overs, this),
                  [gain = settings.gain](Decibels depth) { return factor_of(gain - depth); }) {}

  void read(SampleNumber first, std::span<StereoSample> samples) override {
    // The envelope looks back and then ahead, so with it going first the feed is read in rising order.
    while (!samples.empty()) {
      const std::span<StereoSample> part = samples.first(std::min<std::size_t>(samples.size(), block));
      envelope_.depth_at(multiple_below(first, samples_per_tick) / samples_per_tick);
      std::ranges::copy(window_.view(first, first + std::ssize(part)), part.begin());
      envelope_.apply(first, part);
      samples = samples.subspan(part.size());
      first += std::ssize(part);
    }
  }

 private:
  static constexpr SampleNumber block = DipEnvelope::block * samples_per_tick;

  void find_overs(Tick first_tick, std::span<float> depths) {
    const SampleNumber first = first_tick * samples_per_tick - TruePeakMeter::memory;
    const SampleNumber end = first + TruePeakMeter::memory + block;
    const std::span<const StereoSample> samples = window_.view(first, end);
    constexpr double most_between_samples = 3;  // times the highest of them, by either of the meter's filters
    if (sample_peak(samples) * most_between_samples < highest_) return;
    measure(samples, depths);
    if (!period_) return;
    // A loop is also played once, from silence and into silence, and such an edge has peaks of its own.
    for (SampleNumber seam = multiple_below(end - 1, *period_); seam >= first; seam -= *period_) {
      for (const bool starts : {true, false}) {
        std::vector<StereoSample> edge(samples.begin(), samples.end());
        const auto cut = edge.begin() + (seam - first);
        std::fill(starts ? edge.begin() : cut, starts ? cut : edge.end(), StereoSample{});
        measure(edge, depths);
      }
    }
  }

  /// Deepens `depths` to what their ticks need. `samples` start with those that the meter has to remember.
  void measure(std::span<const StereoSample> samples, std::span<float> depths) {
    meter_.peak_of(samples.first(TruePeakMeter::memory));
    samples = samples.subspan(TruePeakMeter::memory);
    for (float& depth : depths) {
      if (const double peak = meter_.peak_of(samples.first(samples_per_tick)); peak > highest_)
        depth = std::max(depth, static_cast<float>(decibels_of(peak * gain_) - limited_peak));
      samples = samples.subspan(samples_per_tick);
    }
  }

  SoundWindow window_;
  double gain_;
  double highest_;  // the true peak, before the gain, that needs no dip
  std::optional<SampleNumber> period_;
  TruePeakMeter meter_;
  DipEnvelope envelope_;  // in decibels
};

}  // namespace

std::unique_ptr<SoundFeed> limited(std::shared_ptr<SoundFeed> feed, const LimiterSettings& settings) {
  if (!settings.period) return std::make_unique<Limiter>(std::move(feed), settings);
  return excerpt_of(std::make_unique<Limiter>(circle_of(std::move(feed), *settings.period), settings),
                    {.length = static_cast<double>(*settings.period) / sound_rate});
}

}  // namespace fxreel
