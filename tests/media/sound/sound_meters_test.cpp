#include "media/sound/sound_meters.hpp"

#include "support/sounds.hpp"

namespace fxreel::test {
namespace {

Sound tone(Decibels level, double hertz, Seconds length, double phase = 0) {
  Sound sound;
  for (int i = 0; i < length * sound_rate; ++i) {
    const auto sample = static_cast<float>(factor_of(level) *
                                           std::sin(2 * std::numbers::pi * hertz * i / sound_rate + phase));
    sound.push_back({sample, sample});
  }
  return sound;
}

std::optional<Lufs> loudness_of_all(std::initializer_list<Sound> parts) {
  LoudnessMeter meter;
  for (const Sound& part : parts) meter.add(part);
  return meter.loudness();
}

TEST(SoundMeters, WeighEachPitchAsFfmpegDoes) {
  for (const double hertz : {30.0, 997.0, 9000.0}) {
    const Sound sound = tone(-20, hertz, 1);
    EXPECT_NEAR(loudness_of_all({sound}).value_or(0), SoundReading(sound).loudness, 0.02) << hertz;
  }
}

TEST(SoundMeters, LeaveOutWhatIsBelowEitherGate) {
  // Of the blocks that pass, 37 are whole, and three each way hold a part of the loud tone.
  EXPECT_NEAR(loudness_of_all({tone(-45, 997, 2), tone(-23, 997, 4), tone(-80, 997, 2)}).value_or(0),
              -23 + 10 * std::log10(40.0 / 43), 0.02);
  EXPECT_EQ(loudness_of_all({tone(-71, 997, 1)}), std::nullopt);
  EXPECT_EQ(loudness_of_all({}), std::nullopt);
}

TEST(SoundMeters, FindAPeakBetweenSamples) {
  const Sound sound = tone(-6, sound_rate / 4.0, 0.05, std::numbers::pi / 4);
  TruePeakMeter meter;
  meter.peak_of(part_of(sound, 0, 0.02));
  EXPECT_NEAR(decibels_of(sample_peak(sound)), -9.01, 0.01);
  EXPECT_NEAR(decibels_of(meter.peak_of(part_of(sound, 0.02, 0.05))), -6, 0.15);
}

}  // namespace
}  // namespace fxreel::test
