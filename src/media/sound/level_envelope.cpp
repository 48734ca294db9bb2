#include "media/sound/level_envelope.hpp"

#include <algorithm>
#include <array>

#include "base/geometry.hpp"
#include "base/job_context.hpp"
#include "base/maths.hpp"

namespace fxreel {
namespace {

constexpr int levels_a_second = 200;
constexpr int samples_a_level = sound_rate / levels_a_second;

/// One section of a Butterworth filter, for both channels.
class Biquad {
 public:
  enum class Kind { low_pass, high_pass };

  Biquad(Kind kind, double frequency, double quality) {
    const Vec2 turn = maths::heading(360 * frequency / sound_rate);
    const double damping = turn.y / (2 * quality);
    const double gain = 1 / (1 + damping);
    edge_ = (kind == Kind::low_pass ? 1 - turn.x : 1 + turn.x) / 2 * gain;
    middle_ = kind == Kind::low_pass ? 2 * edge_ : -2 * edge_;
    first_ = -2 * turn.x * gain;
    second_ = (1 - damping) * gain;
  }

  Vec2 operator()(Vec2 in) {
    const Vec2 out = in * edge_ + state_[0];
    state_ = {in * middle_ - out * first_ + state_[1], in * edge_ - out * second_};
    return out;
  }

 private:
  double edge_;
  double middle_;
  double first_;
  double second_;
  std::array<Vec2, 2> state_;
};

/// 48 dB an octave on each side.
std::vector<Biquad> band_pass(FrequencyBand band) {
  std::vector<Biquad> sections;
  for (const Degrees pole : {11.25, 33.75, 56.25, 78.75}) {
    const double quality = 1 / (2 * maths::heading(pole).x);
    if (band.low >= 1) sections.emplace_back(Biquad::Kind::high_pass, band.low, quality);
    if (band.high < FrequencyBand().high) sections.emplace_back(Biquad::Kind::low_pass, band.high, quality);
  }
  return sections;
}

/// The root of each energy's mean with its neighbours, over a bell that is long enough for a bass note.
std::vector<double> smoothed_levels(const std::vector<double>& energies, bool loops) {
  constexpr int reach = 6;
  const std::ptrdiff_t count = std::ssize(energies);
  std::vector<double> levels;
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    double sum = 0;
    double weights = 0;
    for (int away = 1 - reach; away < reach; ++away) {
      const std::ptrdiff_t other = loops ? (i + away + reach * count) % count : i + away;
      if (other < 0 || other >= count) continue;
      const double weight = smoothstep(1 - std::abs(away) / static_cast<double>(reach));
      sum += energies[static_cast<std::size_t>(other)] * weight;
      weights += weight;
    }
    levels.push_back(std::sqrt(sum / weights));
  }
  return levels;
}

}  // namespace

LevelEnvelope::LevelEnvelope(SoundFeed& feed, Seconds length, FrequencyBand band, Seconds release, bool loops)
    : period_(loops ? length : 0) {
  std::vector<Biquad> sections = band_pass(band);
  std::vector<double> in_band;
  std::vector<double> in_all;
  std::array<StereoSample, samples_a_level> samples;
  for (SampleNumber first = 0; first == 0 || static_cast<double>(first) < length * sound_rate;
       first += samples_a_level) {
    throw_if_stopped();
    feed.read(first, samples);
    double& energy = in_band.emplace_back();
    double& all = in_all.emplace_back();
    for (const StereoSample sample : samples) {
      constexpr double trace = 1e-20;  // keeps silence out of the denormal numbers, which are slow
      Vec2 sides{sample.left, sample.right};
      all += dot(sides, sides);
      for (Biquad& section : sections) sides = section(sides + Vec2{trace, trace});
      energy += dot(sides, sides);
    }
  }
  levels_ = smoothed_levels(in_band, loops);
  // What only leaks into an empty band, or is too faint to hear, must not be raised to the top.
  constexpr double faintest_share = 0.03;
  constexpr double faintest = 1e-3;
  const double loudest =
      std::max({std::ranges::max(levels_), faintest_share * std::ranges::max(smoothed_levels(in_all, loops)),
                faintest});
  // In coarse steps, so that decoders which differ in their last bits seldom give another state.
  constexpr double steps = 1024;
  for (double& level : levels_) level = std::round(level / loudest * steps) / steps;

  const double fall = 1 / std::max(release * levels_a_second, 1.0);
  double held = 0;
  for (int lap = 0; lap < (loops ? 2 : 1); ++lap) {
    for (double& level : levels_) level = held = std::max(level, held - fall);
  }
  while (!loops && held > 0) levels_.push_back(held = std::max(held - fall, 0.0));
}

double LevelEnvelope::at(Seconds time) const {
  if (time < 0) return 0;
  const auto last = static_cast<double>(levels_.size() - 1);
  const double place =
      std::clamp((period_ > 0 ? maths::wrap(time, period_) : time) * levels_a_second - 0.5, 0.0, last);
  return mix(levels_[static_cast<std::size_t>(place)], levels_[static_cast<std::size_t>(std::ceil(place))],
             place - std::floor(place));
}

}  // namespace fxreel
