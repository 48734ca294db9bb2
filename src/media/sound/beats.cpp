#include "media/sound/beats.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/job_context.hpp"
#include "media/sound/spectrum.hpp"

namespace fxreel {

namespace {

constexpr std::size_t onset_hop = 480;  // samples
constexpr double onset_rate = static_cast<double>(sound_rate) / onset_hop;
constexpr std::size_t attack_hop = 48;

struct Onsets {
  std::vector<double> strength;  // how much the spectrum rises at each hop, in standard deviations
  std::vector<double> accent;    // the same by magnitude, in which the bass counts most
  std::vector<float> power;      // of the changes from sample to sample, by millisecond
};

void standardise(std::vector<double>& values) {
  constexpr std::ptrdiff_t reach = 25;  // hops on each side, whose mean is taken away
  std::vector<double> sums(values.size() + 1);
  std::partial_sum(values.begin(), values.end(), sums.begin() + 1);
  for (std::ptrdiff_t i = 0; i < std::ssize(values); ++i) {
    const auto from = static_cast<std::size_t>(std::max<std::ptrdiff_t>(i - reach, 0));
    const auto to = static_cast<std::size_t>(std::min(i + reach + 1, std::ssize(values)));
    values[static_cast<std::size_t>(i)] -= (sums[to] - sums[from]) / static_cast<double>(to - from);
  }
  const double deviation = std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0) /
                                     static_cast<double>(values.size()));
  for (double& value : values) value /= std::max(deviation, 0.05);
}

/// Bands of a quarter octave count alike, or the treble would outvote the bass.
Onsets onsets_of(SoundFeed& sound, Seconds length) {
  Onsets onsets;
  std::array<float, spectrum_window> window{};
  std::array<StereoSample, onset_hop> fresh;
  std::vector<double> before;
  for (SampleNumber first = 0; first < std::llround(length * sound_rate); first += onset_hop) {
    throw_if_stopped();
    sound.read(first, fresh);
    std::shift_left(window.begin(), window.end(), onset_hop);
    for (std::size_t i = 0, at = spectrum_window - onset_hop; i < onset_hop; ++i, ++at) {
      window[at] = (fresh[i].left + fresh[i].right) / 2;
      if (i % attack_hop == 0) onsets.power.push_back(0);
      onsets.power.back() += (window[at] - window[at - 1]) * (window[at] - window[at - 1]);
    }
    const Spectrum spectrum = spectrum_of(window);
    double rise = 0;
    double accent = 0;
    std::size_t band = 0;
    for (std::size_t from = 1, to = 2; to < 512;
         from = std::exchange(to, std::max(to + 1, to * 119 / 100)), ++band) {
      const double level =
          std::sqrt(std::inner_product(&spectrum[from], &spectrum[to], &spectrum[from], 0.0));
      if (band == before.size()) before.push_back(0);
      rise += std::max(std::log1p(1000 * level) - std::log1p(1000 * before[band]), 0.0);
      accent += std::max(level - before[band], 0.0) * (to <= 8 ? 3 : 1);
      before[band] = level;
    }
    onsets.strength.push_back(rise);
    onsets.accent.push_back(accent);
  }
  standardise(onsets.strength);
  return onsets;
}

/// In hops: the period at whose multiples the onsets repeat best, with a leaning to the tempos that people
/// tap.
std::optional<double> period_of(const std::vector<double>& strength, std::optional<double> hint) {
  constexpr int multiples = 4;
  const double usual = hint.value_or(115);
  const double octaves = hint ? 0.15 : 0.8;
  std::vector<double> echo(static_cast<std::size_t>(multiples * 2 * onset_rate) + 2);
  for (std::size_t lag = 0; lag < std::min(echo.size(), strength.size()); ++lag)
    echo[lag] = std::inner_product(strength.begin() + static_cast<std::ptrdiff_t>(lag), strength.end(),
                                   strength.begin(), 0.0) /
                static_cast<double>(strength.size());

  std::optional<double> best;
  double most = 0;
  for (int tenths = 300; tenths <= 3'000; ++tenths) {
    const double period = 600 * onset_rate / tenths;
    double sum = 0;
    for (int multiple = 1; multiple <= multiples; ++multiple) {
      const auto lag = static_cast<std::size_t>(multiple * period);
      sum += std::lerp(echo[lag], echo[lag + 1], multiple * period - static_cast<double>(lag));
    }
    const double score = sum * std::exp(-std::pow(std::log2(tenths / 10.0 / usual) / octaves, 2) / 2);
    // Chance alone gives noise some echo, the more the shorter it is.
    const bool is_a_pulse =
        sum / multiples > std::max(0.05, 2.5 / std::sqrt(static_cast<double>(strength.size())));
    if (is_a_pulse && score > most) std::tie(best, most) = std::pair(period, score);
  }
  return best;
}

/// The hops that are strongest together while they keep close to the period.
std::vector<std::size_t> tracked(const std::vector<double>& strength, double period) {
  constexpr double tightness = 150;
  std::vector<double> scores = strength;
  std::vector<std::optional<std::size_t>> earlier(strength.size());
  for (std::size_t at = 0; at < scores.size(); ++at) {
    double best = 0;
    for (auto step = static_cast<std::size_t>(period / 2) + 1;
         step <= std::min(at, static_cast<std::size_t>(2 * period)); ++step) {
      const double score =
          scores[at - step] - tightness * std::pow(std::log(static_cast<double>(step) / period), 2);
      if (score > best) std::tie(earlier[at], best) = std::pair(at - step, score);
    }
    scores[at] += best;
  }
  std::vector<std::size_t> hops;
  for (std::optional<std::size_t> at = std::ranges::max_element(scores) - scores.begin(); at;
       at = earlier[*at])
    hops.push_back(*at);
  std::reverse(hops.begin(), hops.end());
  return hops;
}

/// A spectrum tells of an onset late, by however long its window takes to let that in. This finds by how
/// much.
Seconds lateness_of(const std::vector<Seconds>& times, const std::vector<float>& power) {
  constexpr std::ptrdiff_t span = 6;  // milliseconds
  const auto level_from = [&power](std::ptrdiff_t first) {
    const auto at = [&power](std::ptrdiff_t i) {
      return power.begin() + std::clamp<std::ptrdiff_t>(i, 0, std::ssize(power));
    };
    return std::sqrt(std::accumulate(at(first), at(first + span), 0.0));
  };
  int best = 0;
  double most = 0;
  for (int late = -10; late <= 50; ++late) {
    double rise = 0;
    for (const Seconds time : times)
      rise +=
          level_from(std::lround(time * 1000) - late) - level_from(std::lround(time * 1000) - late - span);
    if (rise > most) std::tie(best, most) = std::pair(late, rise);
  }
  return best / 1000.0;
}

/// Music that was made to a click has its beats on a line, which tells them better than any one onset. Gives
/// the tempo.
double straighten(std::vector<Seconds>& times) {
  const auto count = static_cast<double>(times.size());
  const double middle = (count - 1) / 2;
  const Seconds mean = std::accumulate(times.begin(), times.end(), 0.0) / count;
  double slope = 0;
  for (std::size_t i = 0; i < times.size(); ++i)
    slope += (static_cast<double>(i) - middle) * times[i] * 12 / (count * (count * count - 1));
  // A whole number, if that fits as well.
  const double whole = std::round(60 / slope);
  const double tempo = std::abs(60 / whole - slope) * middle < 0.004 ? whole : 60 / slope;

  std::vector<Seconds> line(times.size());
  double strays = 0;
  for (std::size_t i = 0; i < times.size(); ++i) {
    line[i] = mean + (static_cast<double>(i) - middle) * 60 / tempo;
    if (std::abs(line[i] - times[i]) > 0.025) ++strays;
  }
  if (strays <= 0.15 * count) times = std::move(line);
  return tempo;
}

}  // namespace

std::optional<Beats> find_beats(SoundFeed& sound, Seconds length, const BeatHints& hints) {
  const Onsets onsets = onsets_of(sound, length);
  const std::optional<double> period =
      onsets.strength.empty() ? std::nullopt : period_of(onsets.strength, hints.tempo);
  const std::vector<std::size_t> hops =
      period ? tracked(onsets.strength, *period) : std::vector<std::size_t>();
  if (hops.size() < 4) return std::nullopt;

  Beats beats;
  std::vector<double> accents(hints.beats_a_bar);
  std::vector<double> counts(hints.beats_a_bar);
  for (const std::size_t hop : hops) {
    const auto from = onsets.accent.begin() + static_cast<std::ptrdiff_t>(hop);
    accents[beats.times.size() % accents.size()] +=
        std::accumulate(from, from + std::min<std::ptrdiff_t>(5, onsets.accent.end() - from), 0.0);
    ++counts[beats.times.size() % counts.size()];
    beats.times.push_back(static_cast<double>(hop + 1) / onset_rate);
  }
  for (std::size_t i = 0; i < accents.size(); ++i) {
    accents[i] /= std::max(counts[i], 1.0);
    if (accents[i] > 1.1 * accents[beats.first_of_bar]) beats.first_of_bar = i;
  }
  beats.tempo = straighten(beats.times);
  const Seconds lateness = lateness_of(beats.times, onsets.power);
  for (Seconds& time : beats.times) time = std::max(time - lateness, 0.0);
  return beats;
}

}  // namespace fxreel
