#include "media/sound/sound_meters.hpp"

#include <ebur128.h>
extern "C" {
#include <libswresample/swresample.h>
}

#include <algorithm>
#include <cmath>
#include <new>
#include <numbers>

#include "base/handle.hpp"
#include "base/job_context.hpp"
#include "base/maths.hpp"

namespace fxreel {
namespace {

constexpr int true_peak_oversampling = 4;

/// With fixed, valid settings, all that these libraries can lack is memory.
void require_meter(bool works) {
  if (!works) throw std::bad_alloc();
}

}  // namespace

class Ebur128 {
 public:
  explicit Ebur128(int mode) : state_(allocated(ebur128_init(2, sound_rate, mode))) {}

  ebur128_state* state() const { return state_.get(); }
  void add(std::span<const StereoSample> samples) const {
    const auto* levels = reinterpret_cast<const float*>(samples.data());
    require_meter(ebur128_add_frames_float(state(), levels, samples.size()) == EBUR128_SUCCESS);
  }

 private:
  Handle<ebur128_state, ebur128_destroy> state_;
};

double factor_of(Decibels gain) { return gain == 0 ? 1 : maths::exp(gain * (std::numbers::ln10 / 20)); }

Decibels decibels_of(double factor) { return maths::log(factor) * (20 / std::numbers::ln10); }

float sample_peak(std::span<const StereoSample> samples) {
  float peak = 0;
  for (const StereoSample sample : samples)
    peak = std::max(peak, std::max(std::abs(sample.left), std::abs(sample.right)));
  return peak;
}

TruePeakMeter::TruePeakMeter() : standard_(std::make_shared<Ebur128>(EBUR128_MODE_TRUE_PEAK)) {
  AVChannelLayout stereo{};
  av_channel_layout_default(&stereo, 2);
  SwrContext* made = nullptr;
  require_meter(swr_alloc_set_opts2(&made, &stereo, AV_SAMPLE_FMT_FLT, true_peak_oversampling * sound_rate,
                                    &stereo, AV_SAMPLE_FMT_FLT, sound_rate, 0, nullptr) >= 0);
  resampler_.reset(made, Releaser<SwrContext, swr_free>());
  require_meter(swr_init(made) >= 0);
}

double TruePeakMeter::peak_of(std::span<const StereoSample> samples) {
  // Meters differ in their filters. libebur128's is short and misses some of the treble, which FFmpeg's
  // finds, so the higher of the two readings counts.
  oversampled_.resize(true_peak_oversampling * (samples.size() + memory));
  auto* out = reinterpret_cast<std::uint8_t*>(oversampled_.data());
  const auto* in = reinterpret_cast<const std::uint8_t*>(samples.data());
  const int made = swr_convert(resampler_.get(), &out, static_cast<int>(oversampled_.size()), &in,
                               static_cast<int>(samples.size()));
  require_meter(made >= 0);
  double peak = sample_peak(std::span(oversampled_).first(static_cast<std::size_t>(made)));

  standard_->add(samples);
  for (const unsigned channel : {0U, 1U}) {
    double reading = 0;
    require_meter(ebur128_prev_true_peak(standard_->state(), channel, &reading) == EBUR128_SUCCESS);
    peak = std::max(peak, reading);
  }
  return peak;
}

LoudnessMeter::LoudnessMeter() : standard_(std::make_shared<Ebur128>(EBUR128_MODE_I)) {}

void LoudnessMeter::add(std::span<const StereoSample> samples) {
  standard_->add(samples);
  count_ += std::ssize(samples);
}

std::optional<Lufs> LoudnessMeter::loudness() const {
  // The standard measures in blocks, and has no figure for less than one.
  constexpr SampleNumber block = 400;  // milliseconds
  const SampleNumber length = std::max<SampleNumber>(1, count_ * 1000 / sound_rate);
  Lufs level = 0;
  const int result = length >= block
                         ? ebur128_loudness_global(standard_->state(), &level)
                         : ebur128_loudness_window(standard_->state(), static_cast<unsigned>(length), &level);
  require_meter(result == EBUR128_SUCCESS);
  return std::isfinite(level) ? std::optional(level) : std::nullopt;
}

std::optional<Lufs> loudness_of(SoundFeed& feed, SampleNumber length) {
  LoudnessMeter meter;
  std::vector<StereoSample> samples;
  for (SampleNumber first = 0; first < length; first += std::ssize(samples)) {
    throw_if_stopped();
    samples.resize(static_cast<std::size_t>(std::min<SampleNumber>(sound_rate / 10, length - first)));
    feed.read(first, samples);
    meter.add(samples);
  }
  return meter.loudness();
}

}  // namespace fxreel
