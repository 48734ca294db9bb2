#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>
#include <numbers>
#include <vector>

#include "playback/soundtrack.hpp"
#include "support/media_fixture.hpp"

namespace fxreel::test {

using Sound = std::vector<StereoSample>;

inline Sound read_sound(SoundFeed& feed, SampleNumber first, SampleNumber count) {
  Sound samples(static_cast<std::size_t>(count), {9, 9});
  feed.read(first, samples);
  return samples;
}

inline Sound part_of(const Sound& sound, Seconds from, Seconds to) {
  return {sound.begin() + std::llround(from * sound_rate), sound.begin() + std::llround(to * sound_rate)};
}

/// What FFmpeg's own program makes of a sound.
struct SoundReading {
  explicit SoundReading(const Sound& sound) {
    const Scratch scratch;
    scratch.write("sound", {reinterpret_cast<const char*>(sound.data()), std::span(sound).size_bytes()});
    // It starts in silence, or the meter would take the sound to be mirrored there.
    const std::string log =
        run_ok(scratch,
               "ffmpeg -v error -f f32le -ar 48000 -ch_layout stereo -i sound "
               "-af adelay=64S:all=1,ebur128=peak=true:metadata=1,ametadata=print:file=- -f null -");
    const auto last = [&log](const std::string& key) {
      return std::stod(log.substr(log.rfind(key) + key.size()));
    };
    loudness = last("r128.I=");
    true_peak = 20 * std::log10(std::max(last("true_peaks_ch0="), last("true_peaks_ch1=")));
  }

  double loudness = 0;   // LUFS
  double true_peak = 0;  // dBTP
};

/// Scenes that play sound which is given by formulas.
class SoundFixture : public MediaFixture {
 protected:
  /// Beats, a bass line, a chord and a hiss, with peaks near 2.
  static constexpr std::string_view dense_music =
      "0.8*exp(-9*mod(t,0.5))*sin(350*mod(t,0.5))+0.3*(2*mod(82*t,1)-1)+0.2*(sin(2765*t)+sin(3480*t)+sin("
      "4142*t))"
      "+0.9*exp(-25*mod(t,0.25))*(random(0)-0.5)";

  void make_sound(std::string_view file, std::string_view level, Seconds length) const {
    ffmpeg(fmt::format("{}-c:a pcm_f32le {}", signal(level, length), file));
  }

  std::unique_ptr<SoundFeed> mix_of(std::string_view settings, std::string_view layers = "",
                                    bool loop = false) const {
    Assets assets;
    return soundtrack_of(load_scene({.name = write_scene(layers, settings), .loop = loop}, assets).scene);
  }

  Sound decode_sound(std::string_view file) const {
    const std::string bytes = run_ok(scratch, fmt::format("ffmpeg -v error -i {} -vn -f f32le -", file));
    Sound sound(bytes.size() / sizeof(StereoSample));
    std::memcpy(static_cast<void*>(sound.data()), bytes.data(), sound.size() * sizeof(StereoSample));
    return sound;
  }
};

}  // namespace fxreel::test
