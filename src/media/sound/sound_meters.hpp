#pragma once

#include <array>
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

/// Finds the peaks between the samples too, at four times their rate.
class TruePeakMeter {
 public:
  /// How many samples before a stretch have a say in its reading.
  static constexpr SampleNumber memory = 48;

  TruePeakMeter();

  /// Of the next stretch of a sound, as a factor of full scale. It is late by up to half of `memory`.
  double peak_of(std::span<const StereoSample> samples);

 private:
  double peak_by_long_filter(std::span<const StereoSample> samples);
  double peak_by_short_filter(std::span<const StereoSample> samples);

  std::shared_ptr<SwrContext> resampler_;
  std::vector<StereoSample> oversampled_;
  std::vector<StereoSample> recent_;
};

/// Integrated loudness, by ITU-R BS.1770.
class LoudnessMeter {
 public:
  void add(std::span<const StereoSample> samples);
  /// Of all so far; none if it is too faint to measure.
  std::optional<Lufs> loudness() const;

 private:
  /// The memory of the two biquads that weight a channel as the ear does.
  struct KWeighting {
    double filter(double level);

    std::array<double, 2> shelf{};
    std::array<double, 2> high_pass{};
  };

  KWeighting left_;
  KWeighting right_;
  std::vector<double> energies_;  // the sum of squares in each tenth of a second
  SampleNumber count_ = 0;
};

/// Of the samples from 0 up to `length`.
std::optional<Lufs> loudness_of(SoundFeed& feed, SampleNumber length);

}  // namespace fxreel
