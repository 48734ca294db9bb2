#include "media/sound/sound_meters.hpp"

extern "C" {
#include <libswresample/swresample.h>
}

#include <algorithm>
#include <cmath>
#include <new>
#include <numbers>
#include <numeric>

#include "base/handle.hpp"
#include "base/job_context.hpp"
#include "base/maths.hpp"

namespace fxreel {
namespace {

constexpr int true_peak_oversampling = 4;

constexpr std::size_t short_filter_taps = 12;
constexpr SampleNumber tenth_of_a_second = sound_rate / 10;

/// With fixed, valid settings, all that the resampler can lack is memory.
void require_meter(bool works) {
  if (!works) throw std::bad_alloc();
}

/// A sinc in a Hann window, for each of the places between two samples.
auto short_filter_phases() {
  std::array<std::array<float, short_filter_taps>, true_peak_oversampling - 1> phases{};
  constexpr double reach = short_filter_taps / 2.0;  // samples
  double between = 0;
  for (auto& phase : phases) {
    between += 1.0 / true_peak_oversampling;
    double distance = between - reach;
    for (float& weight : phase) {
      const double window = (1 + maths::heading(180 * distance / reach).x) / 2;
      weight = static_cast<float>(window * maths::heading(180 * distance).y / (maths::pi * distance));
      distance += 1;
    }
  }
  return phases;
}

double biquad(double level, std::array<double, 2>& memory, const std::array<double, 3>& b,
              const std::array<double, 2>& a) {
  const double result = b[0] * level + memory[0];
  memory = {b[1] * level - a[0] * result + memory[1], b[2] * level - a[1] * result};
  if (std::abs(memory[0]) + std::abs(memory[1]) < 1e-30) memory = {};  // subnormal numbers are slow
  return result;
}

Lufs loudness_of_power(double mean_square) { return decibels_of(mean_square) / 2 - 0.691; }

/// 0 if there are none.
double mean_of_those_above(double gate, std::span<const double> powers) {
  double sum = 0;
  double count = 0;
  for (const double power : powers) {
    if (power < gate) continue;
    sum += power;
    ++count;
  }
  return count > 0 ? sum / count : 0;
}

}  // namespace

double factor_of(Decibels gain) { return gain == 0 ? 1 : maths::exp(gain * (std::numbers::ln10 / 20)); }

Decibels decibels_of(double factor) { return maths::log(factor) * (20 / std::numbers::ln10); }

float sample_peak(std::span<const StereoSample> samples) {
  float peak = 0;
  for (const StereoSample sample : samples)
    peak = std::max(peak, std::max(std::abs(sample.left), std::abs(sample.right)));
  return peak;
}

TruePeakMeter::TruePeakMeter() : recent_(short_filter_taps - 1) {
  AVChannelLayout stereo{};
  av_channel_layout_default(&stereo, 2);
  SwrContext* made = nullptr;
  require_meter(swr_alloc_set_opts2(&made, &stereo, AV_SAMPLE_FMT_FLT, true_peak_oversampling * sound_rate,
                                    &stereo, AV_SAMPLE_FMT_FLT, sound_rate, 0, nullptr) >= 0);
  resampler_.reset(made, Releaser<SwrContext, swr_free>());
  require_meter(swr_init(made) >= 0);
}

double TruePeakMeter::peak_of(std::span<const StereoSample> samples) {
  // Meters differ in their filters, and a store may use either kind, so the highest reading counts.
  return std::max<double>(
      {sample_peak(samples), peak_by_long_filter(samples), peak_by_short_filter(samples)});
}

double TruePeakMeter::peak_by_long_filter(std::span<const StereoSample> samples) {
  oversampled_.resize(true_peak_oversampling * (samples.size() + memory));
  auto* out = reinterpret_cast<std::uint8_t*>(oversampled_.data());
  const auto* in = reinterpret_cast<const std::uint8_t*>(samples.data());
  const int made = swr_convert(resampler_.get(), &out, static_cast<int>(oversampled_.size()), &in,
                               static_cast<int>(samples.size()));
  require_meter(made >= 0);
  return sample_peak(std::span(oversampled_).first(static_cast<std::size_t>(made)));
}

double TruePeakMeter::peak_by_short_filter(std::span<const StereoSample> samples) {
  static const auto phases = short_filter_phases();
  recent_.insert(recent_.end(), samples.begin(), samples.end());
  float peak = 0;
  for (std::size_t first = 0; first < samples.size(); ++first) {
    for (const auto& phase : phases) {
      StereoSample sum;
      std::size_t at = first;
      for (const float weight : phase) {
        sum = {sum.left + weight * recent_[at].left, sum.right + weight * recent_[at].right};
        ++at;
      }
      peak = std::max({peak, std::abs(sum.left), std::abs(sum.right)});
    }
  }
  recent_.erase(recent_.begin(), recent_.begin() + std::ssize(samples));
  return peak;
}

double LoudnessMeter::KWeighting::filter(double level) {
  static_assert(sound_rate == 48'000, "the standard gives these coefficients for 48 kHz");
  const double shelved = biquad(level, shelf, {1.53512485958697, -2.69169618940638, 1.19839281085285},
                                {-1.69065929318241, 0.73248077421585});
  return biquad(shelved, high_pass, {1, -2, 1}, {-1.99004745483398, 0.99007225036621});
}

void LoudnessMeter::add(std::span<const StereoSample> samples) {
  for (const StereoSample sample : samples) {
    if (count_++ % tenth_of_a_second == 0) energies_.push_back(0);
    const double left = left_.filter(sample.left);
    const double right = right_.filter(sample.right);
    energies_.back() += left * left + right * right;
  }
}

std::optional<Lufs> LoudnessMeter::loudness() const {
  constexpr SampleNumber tenths_in_block = 4;
  std::vector<double> powers;
  for (SampleNumber end = tenths_in_block; end <= count_ / tenth_of_a_second; ++end) {
    const auto past = energies_.begin() + end;
    powers.push_back(std::accumulate(past - tenths_in_block, past, 0.0) /
                     (tenths_in_block * tenth_of_a_second));
  }
  const double absolute_gate = factor_of(2 * (-70 + 0.691));
  const double relative_gate = mean_of_those_above(absolute_gate, powers) / 10;
  // The standard has no figure for less than one block.
  const double power = powers.empty() ? std::accumulate(energies_.begin(), energies_.end(), 0.0) /
                                            static_cast<double>(std::max<SampleNumber>(1, count_))
                                      : mean_of_those_above(std::max(absolute_gate, relative_gate), powers);
  return power > 0 ? std::optional(loudness_of_power(power)) : std::nullopt;
}

std::optional<Lufs> loudness_of(SoundFeed& feed, SampleNumber length) {
  LoudnessMeter meter;
  std::vector<StereoSample> samples;
  for (SampleNumber first = 0; first < length; first += std::ssize(samples)) {
    throw_if_stopped();
    samples.resize(static_cast<std::size_t>(std::min(tenth_of_a_second, length - first)));
    feed.read(first, samples);
    meter.add(samples);
  }
  return meter.loudness();
}

}  // namespace fxreel
