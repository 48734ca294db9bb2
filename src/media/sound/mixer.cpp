#include "media/sound/mixer.hpp"

#include <algorithm>
#include <cmath>

#include "base/maths.hpp"
#include "media/sound/sound_window.hpp"

namespace fxreel {
namespace {

constexpr SampleNumber samples_per_cue = sound_rate / 1000;
constexpr double fastest_heard = 16;
constexpr double sinc_reach = 16;              // zero crossings on each side
constexpr SampleNumber filter_history = 1024;  // more than the filter ever reaches back

/// A sinc under a Blackman window, within its reach.
double windowed_sinc(double x) {
  constexpr double steps = 256;  // for each crossing
  static const std::vector<double> table = [] {
    std::vector<double> values(static_cast<std::size_t>(sinc_reach * steps) + 2);
    values.front() = 1;
    for (std::size_t i = 1; i + 2 < values.size(); ++i) {
      const Radians angle = maths::pi * static_cast<double>(i) / steps;
      const double window =
          0.42 + 0.5 * maths::cos(angle / sinc_reach) + 0.08 * maths::cos(2 * angle / sinc_reach);
      values[i] = window * maths::sin(angle) / angle;
    }
    return values;
  }();
  const double place = std::min(std::abs(x), sinc_reach) * steps;
  const auto index = static_cast<std::size_t>(place);
  return table[index] + (table[index + 1] - table[index]) * (place - static_cast<double>(index));
}

/// The sound between two samples, without the pitches that a faster tape would fold back.
StereoSample sound_between(SoundWindow& window, double position, double speed) {
  const double cutoff = 1 / std::max(speed, 1.0);
  const auto first = static_cast<SampleNumber>(std::ceil(position - sinc_reach / cutoff));
  const auto last = static_cast<SampleNumber>(std::floor(position + sinc_reach / cutoff));
  double distance = static_cast<double>(first) - position;
  Vec2 sum;
  for (const StereoSample sample : window.view(first, last + 1)) {
    sum = sum + Vec2{sample.left, sample.right} * windowed_sinc(distance * cutoff);
    distance += 1;
  }
  return {static_cast<float>(sum.x * cutoff), static_cast<float>(sum.y * cutoff)};
}

class Channel {
 public:
  explicit Channel(Voice voice)
      : voice_(std::move(voice)),
        first_(std::llround(voice_.start * sound_rate)),
        end_(std::llround(voice_.end * sound_rate)) {}

  void add_to(SampleNumber first, std::span<StereoSample> samples) {
    const SampleNumber end = first + std::ssize(samples);
    // Cues lie on a grid of the voice's own, so that it does not matter how the mix is read.
    for (SampleNumber at = std::max(first, first_); at < std::min(end, end_);) {
      const SampleNumber cued = at - (at - first_) % samples_per_cue;
      const SampleNumber next = std::min(cued + samples_per_cue, end_);
      const SampleNumber count = std::min(next, end) - at;
      add_between(cued, next, at,
                  samples.subspan(static_cast<std::size_t>(at - first), static_cast<std::size_t>(count)));
      at += count;
    }
    if (end <= first_ || end >= end_) window_.reset();
  }

 private:
  /// `samples` start at `first` and lie between two cues.
  void add_between(SampleNumber cued, SampleNumber next, SampleNumber first,
                   std::span<StereoSample> samples) {
    const Cue from = voice_.cue(static_cast<double>(cued) / sound_rate);
    const Cue to = voice_.cue(static_cast<double>(next) / sound_rate);
    const auto length = static_cast<double>(next - cued);
    const double start = from.position * sound_rate;
    const double speed = (to.position * sound_rate - start) / length;
    const bool is_straight = std::abs(speed - 1) * length < 1e-3;
    // A tape that stands still is silent.
    const double heard = std::clamp(std::min(speed * fastest_heard, fastest_heard - speed), 0.0, 1.0);
    if (heard == 0 || (from.gain == 0 && to.gain == 0)) return;

    if (!window_) window_ = std::make_unique<SoundWindow>(voice_.open(), filter_history);
    constexpr double tie = 0.501;  // rounding must not decide between two samples
    const SampleNumber nearest = static_cast<SampleNumber>(std::ceil(start - tie)) + (first - cued);
    const std::span<const StereoSample> straight =
        is_straight ? window_->view(nearest, nearest + std::ssize(samples)) : std::span<const StereoSample>();
    for (std::size_t i = 0; i < samples.size(); ++i) {
      const double step = static_cast<double>(first - cued) + static_cast<double>(i);
      const StereoSample sample =
          is_straight ? straight[i] : sound_between(*window_, start + step * speed, speed);
      const auto gain = static_cast<float>(heard * (from.gain + (to.gain - from.gain) * (step / length)));
      samples[i].left += sample.left * gain;
      samples[i].right += sample.right * gain;
    }
  }

  Voice voice_;
  SampleNumber first_;
  SampleNumber end_;
  std::unique_ptr<SoundWindow> window_;
};

class Mixer final : public SoundFeed {
 public:
  explicit Mixer(std::vector<Voice> voices) {
    for (Voice& voice : voices) channels_.emplace_back(std::move(voice));
  }

  void read(SampleNumber first, std::span<StereoSample> samples) override {
    std::ranges::fill(samples, StereoSample{});
    for (Channel& channel : channels_) channel.add_to(first, samples);
  }

 private:
  std::vector<Channel> channels_;
};

}  // namespace

std::unique_ptr<SoundFeed> mix(std::vector<Voice> voices) {
  return std::make_unique<Mixer>(std::move(voices));
}

}  // namespace fxreel
