#include "shading/sound_image.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "media/sound/spectrum.hpp"

namespace fxreel {
namespace {

constexpr auto window = static_cast<SampleNumber>(spectrum_window);
constexpr SampleNumber analysis_step = sound_rate / 60;
constexpr int analyses = 8;

/// From the oldest sample that is looked at. `right` is the share of that channel.
std::vector<float> channel_of(SoundWindow* sound, Seconds time, float right) {
  const SampleNumber end = std::llround(time * sound_rate) + window / 2;
  std::vector<float> samples(window + (analyses - 1) * analysis_step);
  if (sound != nullptr) {
    std::ranges::transform(
        sound->view(end - std::ssize(samples), end), samples.begin(),
        [right](StereoSample sample) { return sample.left * (1 - right) + sample.right * right; });
  }
  return samples;
}

/// A browser blends each spectrum into the last. So that no frame depends on another, this looks back
/// instead.
std::vector<float> levels_of(std::span<const float> samples) {
  constexpr float kept = 0.8F;
  std::vector<float> levels(spectrum_window / 2);
  for (int i = 0; i < analyses; ++i) {
    const Spectrum spectrum =
        spectrum_of(samples.subspan(static_cast<std::size_t>(i * analysis_step)).first<spectrum_window>());
    std::ranges::transform(levels, spectrum, levels.begin(), [i](float last, float next) {
      return i == 0 ? next : std::lerp(next, last, kept);
    });
  }
  for (float& level : levels) level = (20 * std::log10(std::max(level, 1e-9F)) + 100) / 70;
  return levels;
}

std::vector<float> wave_of(std::span<const float> samples) {
  const std::span<const float> middle = samples.last(spectrum_window * 5 / 8).first(spectrum_window / 4);
  std::vector<float> wave;
  for (const float sample : middle) wave.push_back(0.5F + 0.5F * sample);
  return wave;
}

/// Where several values fall on a pixel, it takes the one that is farthest from rest.
void fill_row(std::span<Pixel> row, std::span<const float> values, float rest) {
  for (std::size_t x = 0; x < row.size(); ++x) {
    const std::size_t first = x * values.size() / row.size();
    const std::size_t count = std::max<std::size_t>((x + 1) * values.size() / row.size() - first, 1);
    const float value = std::ranges::max(values.subspan(first, count), {}, [rest](float each) {
      return std::abs(std::max(each, 0.0F) - rest);
    });
    const auto level = static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.0F, 1.0F) * 255));
    row[x] = {level, level, level, 255};
  }
}

}  // namespace

std::shared_ptr<const Texture> sound_image(SoundWindow* sound, Seconds time, SoundLayout layout, int width) {
  Image image({width, 2});
  for (const int row : {0, 1}) {
    const bool is_shadertoy = layout == SoundLayout::shadertoy;
    const std::vector<float> samples = channel_of(sound, time, is_shadertoy ? 0.5F : static_cast<float>(row));
    if (is_shadertoy ? row == 1 : layout == SoundLayout::waves) {
      fill_row(image.row(row), wave_of(samples), 0.5F);
    } else {
      const std::vector<float> levels = levels_of(samples);
      fill_row(image.row(row), std::span(levels).first(levels.size() / (is_shadertoy ? 2 : 1)), 0);
    }
  }
  const Hash key = Hasher().add("sound").add_memory(std::as_const(image).pixels()).finish();
  return std::make_shared<const Texture>(Texture{std::move(image), key});
}

}  // namespace fxreel
