// One sound makes room for another.

#include "support/sounds.hpp"

namespace fxreel::test {
namespace {

using testing::HasSubstr;

/// The music is a steady 0.4 on the left, so the left side shows its gain. The voice is on the right.
class Ducks : public SoundFixture {
 protected:
  void SetUp() override {
    make_sound("music.wav", "0.4|0", 3);
    make_sound("voice.wav", "0|0.2*sin(2*PI*300*t)", 0.5);
  }

  void make_video(std::string_view file, std::string_view sound, int frames) const {
    ffmpeg(fmt::format("-f lavfi -i color=s=16x16:r=30,trim=end_frame={} -i {} -c:v ffv1 -c:a copy {}",
                       frames, sound, file));
  }

  static double gain_at(SoundFeed& sound, Seconds time) {
    return read_sound(sound, std::llround(time * sound_rate), 1).front().left / 0.4;
  }

  static std::string music_and_voice(std::string_view duck, std::string_view voice = R"("offset": 1)") {
    return fmt::format(R"("duration": 3, "sound": [{{"name": "music", "file": "music.wav", "duck": {{{}}}}},
        {{"name": "voice", "file": "voice.wav", {}}}])",
                       duck, voice);
  }

  /// For a voice from 1 to 1.5 s and the default keys.
  static void expect_duck(SoundFeed& sound) {
    EXPECT_NEAR(gain_at(sound, 0.85), 1, 1e-6);
    EXPECT_NEAR(gain_at(sound, 1), 0.25, 1e-6);
    EXPECT_NEAR(gain_at(sound, 1.65), 0.25, 1e-6);
    EXPECT_NEAR(gain_at(sound, 2.05), 1, 1e-6);
  }
};

TEST_F(Ducks, LowerATrackSmoothlyWhileAnotherIsHeard) {
  const auto sound = mix_of(music_and_voice(R"("by": "voice", "gain": 0.25)"));
  expect_duck(*sound);
  const Sound whole = read_sound(*sound, 0, 144'000);
  for (std::size_t i = 1; i < whole.size(); ++i) ASSERT_NEAR(whole[i].left, whole[i - 1].left, 1e-4) << i;
  EXPECT_NEAR(whole[48'040].right, 0.2, 1e-6);
  for (const SampleNumber first : {90'001, 44'000, 47'000})
    EXPECT_EQ(read_sound(*sound, first, 999), Sound(whole.begin() + first, whole.begin() + first + 999));
}

TEST_F(Ducks, FollowTheirTimes) {
  const auto sound =
      mix_of(music_and_voice(R"("by": "voice", "gain": 0, "attack": 0.5, "hold": 0, "release": 1)"));
  EXPECT_NEAR(gain_at(*sound, 0.75), 0.5, 0.01);
  EXPECT_EQ(gain_at(*sound, 1.25), 0);
  EXPECT_NEAR(gain_at(*sound, 2), 0.5, 0.01);
}

TEST_F(Ducks, GoByWhatIsHeardNotByWhatPlays) {
  make_sound("voice.wav", "0|if(between(t,1,1.5),0.2,0.001)*sin(2*PI*300*t)", 3);
  expect_duck(*mix_of(music_and_voice(R"("by": "voice")", R"("gain": 1)")));
  EXPECT_NEAR(gain_at(*mix_of(music_and_voice(R"("by": "voice")", R"("gain": 0)")), 1.2), 1, 1e-6);
  EXPECT_NEAR(gain_at(*mix_of(music_and_voice(R"("by": "voice", "threshold": -70)", R"("gain": 1)")), 0.5),
              0.25, 1e-6);
}

TEST_F(Ducks, WorkByAndOnVideoLayers) {
  make_video("voice.mov", "voice.wav", 15);
  make_video("music.mov", "music.wav", 90);
  const std::string_view voice =
      R"({"type": "video", "name": "voice", "file": "voice.mov", "start": 1, "end": 1.5})";
  const std::string_view music = R"({"type": "video", "file": "music.mov", "duck": {"by": "voice"}})";
  expect_duck(*mix_of(R"("duration": 3, "sound": [{"file": "music.wav", "duck": {"by": "voice"}}])", voice));
  expect_duck(
      *mix_of(R"("duration": 3, "sound": [{"name": "voice", "file": "voice.wav", "offset": 1}])", music));
  scratch.write("both.json", scene(fmt::format("{}, {}", voice, music)));
  expect_duck(*mix_of(R"("duration": 3)", R"({"preset": "both.json", "name": "pair"})"));
}

TEST_F(Ducks, WorkWithinByAndOnShots) {
  expect_duck(*mix_of(fmt::format(R"("shots": [{{"scene": {{{}}}}}])", music_and_voice(R"("by": "voice")"))));
  for (const char* by : {"talk", "talk/voice"}) {
    expect_duck(*mix_of(fmt::format(R"("sound": [{{"file": "music.wav", "duck": {{"by": "{}"}}}}],
        "shots": [{{"scene": {{}}, "duration": 0.75}}, {{"name": "talk", "from": 0.25, "duration": 2.25,
                   "scene": {{"sound": [{{"name": "voice", "file": "voice.wav", "offset": 0.5}}]}}}}])",
                                    by)));
  }
  expect_duck(*mix_of(R"("sound": [{"name": "voice", "file": "voice.wav", "offset": 1}],
      "shots": [{"scene": {"sound": [{"file": "music.wav"}]}, "duration": 3, "duck": {"by": "voice"}}])"));
}

TEST_F(Ducks, ReachAcrossTheSeamOfALoop) {
  const auto sound = mix_of(music_and_voice(R"("by": "voice")", R"("offset": 2.5)"), "", true);
  EXPECT_NEAR(gain_at(*sound, 0), 0.25, 1e-6);
  EXPECT_NEAR(gain_at(*sound, 0.6), 1, 1e-6);
}

TEST_F(Ducks, AShotThatLoopsRepeatsItsSound) {
  const auto sound =
      mix_of(fmt::format(R"("shots": [{{"scene": {{"loop": true, {}}}, "from": 3, "duration": 6}}])",
                         music_and_voice(R"("by": "voice")")));
  expect_duck(*sound);
  EXPECT_NEAR(gain_at(*sound, 4.2), 0.25, 1e-6);
}

TEST_F(Ducks, WrongNamesAreLocatedErrors) {
  EXPECT_THAT(
      verdict_on("", music_and_voice(R"("by": "voise")")),
      testing::ContainsRegex(R"(scene.json:1:[0-9]+: error: sound\[0\].duck.by: no track, video or shot is )"
                             R"(called "voise"; did you mean "voice")"));
  EXPECT_THAT(verdict_on(R"({"type": "rect", "name": "box"})", music_and_voice(R"("by": "box")")),
              HasSubstr(R"("box" is of type "rect")"));
  EXPECT_THAT(verdict_on("", music_and_voice(R"("gain": 0.5)")), HasSubstr(R"("by" is missing)"));
  EXPECT_THAT(verdict_on(R"({"type": "rect", "name": "music"})", music_and_voice(R"("by": "voice")")),
              HasSubstr(R"(sound[0].name: the name "music" is already taken)"));
}

TEST_F(Ducks, CirclesAndLongChainsAreRefused) {
  EXPECT_THAT(verdict_on("", music_and_voice(R"("by": "music")")), HasSubstr("circular: music -> music"));
  const std::string circle =
      verdict_on("", music_and_voice(R"("by": "voice")", R"("duck": {"by": "music"})"));
  EXPECT_THAT(split(trimmed(circle), '\n'),
              testing::ElementsAre(HasSubstr("sound[0].duck.by: this is circular: music -> voice -> music")));
  std::string tracks = R"({"name": "0", "file": "voice.wav"})";
  for (int i = 1; i <= 8; ++i)
    tracks += fmt::format(R"(, {{"name": "{}", "file": "voice.wav", "duck": {{"by": "{}"}}}})", i, i - 1);
  EXPECT_THAT(split(trimmed(verdict_on("", fmt::format(R"("sound": [{}])", tracks))), '\n'),
              testing::ElementsAre(HasSubstr("sound[8].duck.by: this leads through more than 8 sounds")));
}

}  // namespace
}  // namespace fxreel::test
