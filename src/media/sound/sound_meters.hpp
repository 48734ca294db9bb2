#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "media/sound/sound_feed.hpp"

struct SwrContext;

namespace fxreel {

/// A ratio of levels, or a level against full scale.
using Decibels = double;

double factor_of(Decibels gain);
/// For a factor above 0.
Decibels decibels_of(double factor);

/// The largest size of any sample.
float sample_peak(std::span<const StereoSample> samples);

/// libebur128's state for stereo.
class Ebur128;

/// Finds the peaks between the samples too, at four times their rate.
class TruePeakMeter {
 public:
  /// How many samples before a stretch have a say in its reading.
  static constexpr SampleNumber memory = 48;

  TruePeakMeter();

  /// Of the next stretch of a sound, as a factor of full scale. It is late by up to half of `memory`.
  double peak_of(std::span<const StereoSample> samples);

 private:
  std::shared_ptr<Ebur128> standard_;
  std::shared_ptr<SwrContext> resampler_;
  std::vector<StereoSample> oversampled_;
};

class LoudnessMeter {
 public:
  LoudnessMeter();

  void add(std::span<const StereoSample> samples);
  /// Of all so far; none if it is too faint to measure.
  std::optional<Lufs> loudness() const;

 private:
  std::shared_ptr<Ebur128> standard_;
  SampleNumber count_ = 0;
};

/// Of the samples from 0 up to `length`.
std::optional<Lufs> loudness_of(SoundFeed& feed, SampleNumber length);

}  // namespace fxreel
