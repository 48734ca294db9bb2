// A scene's `loudness`.

#include "support/sounds.hpp"

namespace fxreel::test {
namespace {

class Loudness : public SoundFixture {
 protected:
  static std::string at_level(double loudness, Seconds duration = 2) {
    return fmt::format(R"("duration": {}, "loudness": {}, "sound": [{{"file": "a.wav"}}])", duration,
                       loudness);
  }
};

TEST_F(Loudness, IsOneGainWhereThereIsRoom) {
  // By the standard, a tone of 997 Hz on both sides reads its peak level.
  make_sound("a.wav", "0.5*sin(2*PI*997*t)", 2);
  for (const Seconds duration : {2.0, 0.2}) {
    for (const double loudness : {-23.0, -5.0}) {
      const Sound sound = read_sound(*mix_of(at_level(loudness, duration)), 0, 9600);
      EXPECT_NEAR(20 * std::log10(std::ranges::max(sound, {}, &StereoSample::left).left), loudness, 0.05);
    }
  }
}

TEST_F(Loudness, IsMetWhenTheLimiterWorks) {
  make_sound("a.wav", fmt::format("({})/20", dense_music), 2);
  const Sound whole = read_sound(*mix_of(at_level(-8.5)), 0, 96'000);
  const SoundReading reading(whole);
  EXPECT_NEAR(reading.loudness, -8.5, 0.1);
  EXPECT_NEAR(reading.true_peak, -1.25, 0.25);
  EXPECT_EQ(read_sound(*mix_of(at_level(-8.5)), 72'000, 4800), part_of(whole, 1.5, 1.6));
}

TEST_F(Loudness, OfAShotsSceneLevelsThatShot) {
  make_sound("a.wav", "0.5*sin(2*PI*997*t)", 1);
  const Sound sound = read_sound(*mix_of(fmt::format(R"("shots": [{{"scene": {{{}}}}}, {{"scene": {{{}}}}}])",
                                                     at_level(-30, 1), at_level(-20, 1))),
                                 0, 96'000);
  EXPECT_NEAR(SoundReading(part_of(sound, 0, 1)).loudness, -30, 0.1);
  EXPECT_NEAR(SoundReading(part_of(sound, 1, 2)).loudness, -20, 0.1);
}

TEST_F(Loudness, ThatCannotBeMetIsReported) {
  const auto messages = [this](std::string_view level) {
    make_sound("a.wav", level, 0.5);
    write_scene("", at_level(-6, 0.5));
    return run_ok(scratch, "fxreel render scene.json --quiet -o a.mkv 2>&1");
  };
  EXPECT_THAT(messages("0.1*eq(mod(n,2000),0)"),
              testing::ContainsRegex(R"(reaches -[0-9.]+ LUFS, not the "loudness" of -6)"));
  EXPECT_LE(SoundReading(decode_sound("a.mkv")).true_peak, -1);
  EXPECT_THAT(messages("0"), testing::HasSubstr("the sound is silent"));
  EXPECT_EQ(messages("0.1*sin(6000*t)"), "");
}

}  // namespace
}  // namespace fxreel::test
